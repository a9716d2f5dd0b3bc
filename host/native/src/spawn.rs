//! Starts programs that end when the console does, however it ends.
//!
//! On every system a plugin ends when its input closes. On Linux the kernel also kills it, which
//! covers one that is stopped, or stuck before it calls `cartwheel_sdk::run`.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

type Order = (Command, Sender<io::Result<Child>>);

/// The kernel watches the thread that started a program, so plugins come from one that never ends.
static PARENT: LazyLock<Sender<Order>> = LazyLock::new(|| {
    let (orders, inbox) = mpsc::channel::<Order>();
    thread::spawn(move || {
        for (command, reply) in inbox {
            _ = reply.send(spawn(command));
        }
    });
    orders
});

/// Starts a plugin, with pipes for its three streams.
pub(crate) fn plugin(program: &Path) -> io::Result<Child> {
    let mut command = Command::new(program);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    end_with_thread(&mut command);
    // Ctrl-C and Ctrl-Z in a terminal are for the console alone.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    // Otherwise each plugin of an exported game would open a terminal.
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let (reply, child) = mpsc::channel();
    _ = PARENT.send((command, reply));
    child.recv().map_err(io::Error::other)?
}

/// A file that was just written counts as busy while a fork made meanwhile by another thread has
/// not yet reached its `exec`, so that error is worth waiting out.
fn spawn(mut command: Command) -> io::Result<Child> {
    for _ in 0..100 {
        match command.spawn() {
            Err(error) if error.kind() == io::ErrorKind::ExecutableFileBusy => {
                thread::sleep(Duration::from_millis(10));
            }
            other => return other,
        }
    }
    command.spawn()
}

/// Has the program killed when the thread that starts it ends.
#[cfg(target_os = "linux")]
pub(crate) fn end_with_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: between `fork` and `exec` the closure makes one system call, and touches no memory.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn end_with_thread(_: &mut Command) {}
