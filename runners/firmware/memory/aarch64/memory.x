/* QEMU's virt board. */
MEMORY
{
  image : ORIGIN = 0x40080000, LENGTH = 8M
}
