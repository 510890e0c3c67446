//! The plug-in itself: `-plugin libblit_cycles.so,core=NAME,counts=FILE`.
//!
//! The firmware marks its own execution by the functions that it runs. It prints `FILE`, which is rewritten at its exit.

use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};

use crate::cores::{self, Core};
use crate::count_file;
use crate::execution::{Execution, Price};
use crate::instruction::Instruction;

type Handle = *mut c_void;

unsafe extern "C" {
    /// Before version 7 it takes no data, and ignores it.
    fn qemu_plugin_register_vcpu_tb_trans_cb(
        plugin: u64,
        callback: unsafe extern "C" fn(Handle, Handle),
        data: Handle,
    );
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        callback: unsafe extern "C" fn(c_uint, Handle),
        flags: c_int,
        data: Handle,
    );
    fn qemu_plugin_register_atexit_cb(plugin: u64, callback: extern "C" fn(), data: Handle);
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_vaddr(instruction: Handle) -> u64;
    fn qemu_plugin_insn_size(instruction: Handle) -> usize;
    fn qemu_plugin_insn_disas(instruction: Handle) -> *const c_char;
    fn qemu_plugin_insn_symbol(instruction: Handle) -> *const c_char;
}

/// The version of QEMU's interface. Each QEMU takes only some, so the build is told which.
#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = if cfg!(feature = "api-7") {
    7
} else if cfg!(feature = "api-2") {
    2
} else {
    1
};

/// The firmware's functions that mark the execution.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// Work is about to be counted, or has just been.
    Counter,
    /// The last work was the empty call, which every count has too.
    Idle,
    /// The last work belongs to the next sample.
    Piece,
    /// The pieces so far are the next count in the file, or the next part of one.
    Sample,
}

const MARKS: [(&str, Mark); 4] = [
    ("ticks_during", Mark::Counter),
    ("mark_idle", Mark::Idle),
    ("mark_piece", Mark::Piece),
    ("mark_sample", Mark::Sample),
];

struct Block {
    mark: Option<Mark>,
    ends_in_call: bool,
    /// Each instruction, or its address if it cannot be read.
    instructions: Vec<Result<Instruction, u64>>,
}

struct State {
    core: &'static Core,
    path: String,
    texts: HashMap<u64, String>,
    execution: Execution,
    idle: Price,
    pieces: Price,
    prices: Vec<Price>,
}

static STATE: Mutex<Option<State>> = Mutex::new(None);
/// Most blocks run outside a count, and need not take the lock.
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

fn with_state(act: impl FnOnce(&mut State) -> Result<()>) {
    let Ok(mut state) = STATE.lock() else { return };
    if let Some(Err(error)) = state.as_mut().map(act) {
        eprintln!("There are no modelled cycles: {error:#}.");
        // The firmware runs on, and its file keeps the instructions that it counts itself.
        *state = None;
    }
}

impl State {
    fn new(arguments: &[String]) -> Result<Self> {
        let value = |key: &'static str| arguments.iter().find_map(|pair| pair.strip_prefix(key)).context(key);
        let name = value("core=")?;
        let core = cores::ALL.iter().find(|core| core.name == name).context("there is no such core")?;
        let path = value("counts=")?.into();
        Ok(Self {
            core,
            path,
            texts: HashMap::new(),
            execution: Execution::new(core),
            idle: Price::default(),
            pieces: Price::default(),
            prices: Vec::new(),
        })
    }

    fn run(&mut self, block: &Block) -> Result<()> {
        match (block.mark, self.execution.unpriced) {
            (None, _) => {
                for instruction in &block.instructions {
                    match instruction {
                        Ok(instruction) => self.execution.run(instruction),
                        Err(address) => self.execution.unpriced = Some(*address),
                    }
                }
            }
            (Some(Mark::Counter), _) => {
                IS_COUNTING.store(block.ends_in_call, Ordering::Relaxed);
                if block.ends_in_call {
                    self.execution = Execution::new(self.core);
                }
            }
            (_, Some(address)) => bail!("{} has no timing for `{}`", self.core.name, self.texts[&address]),
            (Some(Mark::Idle), _) => self.idle = self.execution.price,
            (Some(Mark::Piece), _) => {
                self.pieces.instructions += self.execution.price.instructions - self.idle.instructions;
                self.pieces.cycles += self.execution.price.cycles - self.idle.cycles;
            }
            (Some(Mark::Sample), _) => self.prices.push(std::mem::take(&mut self.pieces)),
        }
        Ok(())
    }
}

/// # Safety
/// It is null, or a C string.
unsafe fn text(pointer: *const c_char) -> String {
    if pointer.is_null() {
        return String::new();
    }
    // SAFETY: the caller vouches for it.
    unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into()
}

unsafe extern "C" fn block_runs(_cpu: c_uint, data: Handle) {
    // SAFETY: `block_is_translated` leaked it.
    let block = unsafe { &*data.cast::<Block>() };
    if block.mark.is_some() || IS_COUNTING.load(Ordering::Relaxed) {
        with_state(|state| state.run(block));
    }
}

unsafe extern "C" fn block_is_translated(first: Handle, second: Handle) {
    // Before version 7 the plug-in's own number comes first.
    let handle = if VERSION < 7 { second } else { first };
    // SAFETY: QEMU's handles hold during this callback.
    with_state(|state| unsafe {
        let symbol = text(qemu_plugin_insn_symbol(qemu_plugin_tb_get_insn(handle, 0)));
        let mark = MARKS.into_iter().find(|(name, _)| symbol.contains(name)).map(|(_, mark)| mark);
        let mut block = Block { mark, ends_in_call: false, instructions: Vec::new() };
        for instruction in
            (0..qemu_plugin_tb_n_insns(handle)).map(|index| qemu_plugin_tb_get_insn(handle, index))
        {
            let (address, text) =
                (qemu_plugin_insn_vaddr(instruction), text(qemu_plugin_insn_disas(instruction)));
            ensure!(!text.trim().is_empty(), "this QEMU was built with no disassembler for the core");
            block.ends_in_call = text.split_whitespace().any(|word| ["blx", "jalr"].contains(&word));
            block.instructions.push(
                (state.core.decode)(address, qemu_plugin_insn_size(instruction) as u64, &text).ok_or(address),
            );
            state.texts.insert(address, text);
        }
        qemu_plugin_register_vcpu_tb_exec_cb(handle, block_runs, 0, Box::into_raw(Box::new(block)).cast());
        Ok(())
    });
}

extern "C" fn firmware_exits() {
    with_state(|state| {
        let text = std::fs::read_to_string(&state.path)?;
        // A firmware that failed has said why, and has left its file unfinished.
        if text.trim_end().ends_with("\n]}") {
            std::fs::write(&state.path, count_file::with_cycles(&text, state.core, &state.prices)?)?;
        }
        Ok(())
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qemu_plugin_install(
    plugin: u64,
    _info: Handle,
    count: c_int,
    arguments: *const *const c_char,
) -> c_int {
    // SAFETY: QEMU passes that many C strings.
    let arguments: Vec<String> =
        (0..count as usize).map(|index| unsafe { text(*arguments.add(index)) }).collect();
    let (Ok(state), Ok(mut slot)) = (State::new(&arguments), STATE.lock()) else { return 1 };
    *slot = Some(state);
    // SAFETY: the callbacks have the types that QEMU declares.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(plugin, block_is_translated, std::ptr::null_mut());
        qemu_plugin_register_atexit_cb(plugin, firmware_exits, std::ptr::null_mut());
    }
    0
}
