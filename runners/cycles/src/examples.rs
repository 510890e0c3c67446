//! The sequences that the cores' manuals time.

use crate::cores;
use crate::execution::Execution;

/// Runs lines of `(bytes, text)` from `start`, with those from `loop_start` on run `turns` times.
fn executed(core: &str, start: u64, lines: &[(u64, &str)], loop_start: usize, turns: usize) -> Execution {
    let core = cores::ALL.iter().find(|other| other.name == core).unwrap();
    let mut address = start;
    let mut decode = |&(bytes, text): &(u64, &str)| {
        address += bytes;
        (core.decode)(address - bytes, bytes, text).unwrap()
    };
    let code: Vec<_> = lines.iter().map(&mut decode).collect();
    let repeated = code[loop_start..].iter().cycle().take(turns * (code.len() - loop_start));
    let mut execution = Execution::new(core);
    code[..loop_start]
        .iter()
        .chain(repeated)
        .chain([&decode(&(2, "nop"))])
        .for_each(|next| execution.run(next));
    execution
}

fn straight(core: &str, bytes: u64, texts: &[&str]) -> u64 {
    executed(core, 0, &texts.iter().map(|&text| (bytes, text)).collect::<Vec<_>>(), 0, 1).price.cycles
}

#[test]
fn the_m4_overlaps_loads_and_stores_as_its_manual_does() {
    let cycles = |texts: &[&str]| straight("cortex-m4", 2, texts);
    assert_eq!(cycles(&["ldr r0, [r1]", "ldr r1, [r2]"]), 3);
    assert_eq!(cycles(&["ldr r0, [r1, r2]", "str r0, [r3, #20]"]), 3);
    assert_eq!(cycles(&["ldr r0, [r1, r2]", "str r1, [r3, r2]"]), 3);
    assert_eq!(cycles(&["ldr r0, [r1, r5]", "ldr r1, [r2]", "ldr r2, [r3, #4]"]), 4);
    assert_eq!(cycles(&["ldr r0, [r1]", "ldr r1, [r0]"]), 4);
}

#[test]
fn the_m33_runs_the_datasheets_loops() {
    let short = [(2, "movs r0, #100"), (2, "subs r0, #1"), (2, "bne #0")];
    let long = [(2, "movs r0, #100"), (2, "subs r0, #1"), (2, "mov r1, r2"), (2, "bne #0")];
    let cycles =
        |start: u64, lines: &[(u64, &str)]| executed("cortex-m33", start, lines, 1, 100).price.cycles;
    assert_eq!([cycles(2, &short), cycles(0, &short), cycles(2, &long)], [299, 300, 300]);
    assert_eq!(
        straight("cortex-m33", 4, &["add.w r0, r1, r2, lsl #23", "mla r3, r4, r5, r0", "mov.w r6, r3"]),
        4
    );
}

#[test]
fn hazard3_waits_for_a_load_and_predicts_a_loop() {
    let after_load = |next: &str| straight("rv32imc", 4, &["lw a0,0(a1)", next]);
    assert_eq!(["add a2,a0,a0", "add a2,a3,a3", "sw a0,0(a2)", "sw a2,0(a0)"].map(after_load), [3, 2, 2, 3]);
    // The first and the last turn are mispredicted.
    assert_eq!(executed("rv32imc", 0, &[(2, "addi a0,a0,-1"), (2, "bnez a0,-2")], 0, 100).price.cycles, 202);
}

#[test]
fn an_instruction_that_a_table_lacks_has_no_price() {
    assert_eq!(executed("rv32i", 8, &[(4, "mul a0,a1,a2")], 0, 1).unpriced, Some(8));
    assert_eq!(executed("cortex-m0plus", 8, &[(4, "udiv r0, r1, r2")], 0, 1).unpriced, Some(8));
    assert!(cores::ALL.iter().all(|core| (core.decode)(0, 2, "wfi").is_none()));
}

#[test]
fn a_size_that_qemu_overstates_is_no_jump() {
    let core = cores::ALL.iter().find(|core| core.name == "cortex-m4").unwrap();
    let mut execution = Execution::new(core);
    for (address, bytes, text) in [(1020, 4, "ldr r0, [r1]"), (1022, 2, "nop")] {
        execution.run(&(core.decode)(address, bytes, text).unwrap());
    }
    assert_eq!(execution.price.cycles, 2);
}
