//! Which Sconce this is and what it runs on, for the head of a log or of a bug's report.

use sconce_module::boundary::Fingerprint;
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

pub fn program_and_system() -> String {
    let Fingerprint { api, compiler, layout } = Fingerprint::own();
    let kind = if cfg!(feature = "desktop") { "" } else { ", the server build" };
    let wanted =
        RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()).with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(wanted);
    [
        format!("Sconce {}{kind}", env!("CARGO_PKG_VERSION")),
        format!("Built by: {compiler}"),
        format!("Modules: API {api}, layout {layout}"),
        format!("System: {}, {}", System::long_os_version().unwrap_or_default(), System::kernel_long_version()),
        format!(
            "Processor: {}, {} threads, {:.1} GiB of memory",
            system.cpus().first().map(|cpu| cpu.brand().trim()).unwrap_or_default(),
            system.cpus().len(),
            system.total_memory() as f64 / f64::from(1 << 30)
        ),
    ]
    .join("\n")
}
