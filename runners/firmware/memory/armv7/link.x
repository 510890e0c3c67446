/* QEMU's virt board, which loads the image into zeroed memory. */
ENTRY(start)
SECTIONS
{
  . = 0x40100000;
  .text : { KEEP(*(.text.start)) *(.text*) }
  .rodata : { *(.rodata*) }
  .data : { *(.data*) }
  .bss : { *(.bss*) }
  stack_top = ALIGN(16) + 256K;
  /DISCARD/ : { *(.ARM.exidx*) }
}
