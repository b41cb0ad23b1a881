//! Windows' ways to end a program: closing its console, logging off and shutting down.
//!
//! Windows ends the process once the notice has been answered. So each handler asks the game to end, and holds its
//! answer back while the game's own thread saves and exits.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;

use gamehost_engine::base::cancel::Cancel;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::System::Console::{
    CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT, SetConsoleCtrlHandler,
};
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CreateWindowExW, DefWindowProcW, DispatchMessageW, GetMessageW, MSG, RegisterClassW, WM_CLOSE,
    WM_ENDSESSION, WNDCLASSW,
};
use windows_sys::core::{BOOL, w};

/// Windows may lose patience sooner.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

static CANCELS: Mutex<Vec<Cancel>> = Mutex::new(Vec::new());

pub fn cancel_on_close(cancel: &Cancel) {
    static LISTENING: Once = Once::new();
    CANCELS.lock().unwrap_or_else(PoisonError::into_inner).push(cancel.clone());
    LISTENING.call_once(|| {
        // SAFETY: the handler is a function, so it lasts as long as the process.
        unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) };
        let _ = std::thread::Builder::new().name("gamehost log-off".to_owned()).spawn(keep_hidden_window);
    });
}

fn ask_to_end() {
    CANCELS.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Cancel::request);
}

/// It runs on a thread of its own. Ctrl-C is left to the handler of SIGINT.
extern "system" fn on_console_event(event: u32) -> BOOL {
    let is_end = [CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT, CTRL_SHUTDOWN_EVENT].contains(&event);
    if is_end {
        ask_to_end();
        std::thread::sleep(LONGEST_WAIT);
    }
    is_end.into()
}

/// A program that can open windows hears of a log-off only through one. The game's own would have to answer on the
/// thread that must save, and a headless run has none.
fn keep_hidden_window() {
    // SAFETY: the name is static, each other pointer is null where that is allowed or is to a local that outlives the
    // call, and the window is used only by this thread.
    unsafe {
        let (name, program) = (w!("gamehost log-off"), GetModuleHandleW(null()));
        let class = WNDCLASSW {
            lpfnWndProc: Some(on_message),
            hInstance: program,
            lpszClassName: name,
            ..Default::default()
        };
        RegisterClassW(&class);
        let window = CreateWindowExW(0, name, null(), 0, 0, 0, 0, 0, null_mut(), null_mut(), program, null());
        let mut message = MSG::default();
        while !window.is_null() && GetMessageW(&mut message, null_mut(), 0, 0) > 0 {
            DispatchMessageW(&message);
        }
    }
}

extern "system" fn on_message(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    match message {
        // It is 0 if the log-off was called off.
        WM_ENDSESSION if first != 0 => {
            ask_to_end();
            std::thread::sleep(LONGEST_WAIT);
        }
        // `taskkill` may send this here, in place of the game's window.
        WM_CLOSE => ask_to_end(),
        // SAFETY: these are the arguments that Windows gave.
        _ => return unsafe { DefWindowProcW(window, message, first, second) },
    }
    0
}
