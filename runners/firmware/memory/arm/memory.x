/* QEMU's mps2 and mps3 boards. The mps3 has only 512K at 0, so its code goes to the 2M at 16M. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 18M
  RAM : ORIGIN = 0x20000000, LENGTH = 96K
}
