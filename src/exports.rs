//! Exports the operations as JavaScript functions.

#![allow(unsafe_code)]

use crate::host::{Native, copy_pending_output};
use crate::node_api::{CallbackInfo, Env, Value};
use crate::short;
use bianma_engine::protocol::SharedState;
use bianma_engine::protocol::common::OutputLocation;
use bianma_engine::{
    Buffers, Call, EngineError, EngineResult, Exports, Invocation, Operation, OperationFn,
    operations,
};

use napi::bindgen_prelude::Object;
use napi::{JsValue, check_status, sys};
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_void};
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

/// The state that one thread's calls share. Node creates an environment each time that the addon is
/// loaded and keeps it until the thread ends, so buffers for each environment would accumulate.
#[derive(Default)]
struct Workspace {
    buffers: Buffers,
    /// Set while an output buffer holds the last call's result, for `takePendingOutput`.
    pending_output: Option<OutputLocation>,
}

thread_local! {
    // Never dropped, because Node may unload the addon before the thread ends.
    static WORKSPACE: Cell<ManuallyDrop<Weak<RefCell<Workspace>>>> =
        const { Cell::new(ManuallyDrop::new(Weak::new())) };
}

fn get_workspace() -> Rc<RefCell<Workspace>> {
    let previous = ManuallyDrop::into_inner(WORKSPACE.take());
    let workspace = previous.upgrade().unwrap_or_default();
    WORKSPACE.set(ManuallyDrop::new(Rc::downgrade(&workspace)));
    workspace
}

/// The callback data of one environment's functions.
struct Context {
    /// Dereferenced only while `workspace` is borrowed.
    shared: *mut SharedState,
    workspace: Rc<RefCell<Workspace>>,
}

struct Module {
    env: sys::napi_env,
    object: sys::napi_value,
    context: *mut Context,
    status: napi::Result<()>,
}

/// Adds to `object` every operation, `takePendingOutput`, the short calls, and the `ArrayBuffer` `sharedState`.
pub fn export(env: &napi::Env, object: &Object) -> napi::Result<()> {
    unsafe extern "C" fn free_context(_: sys::napi_env, context: *mut c_void, _: *mut c_void) {
        // SAFETY: this is the box created below. Its environment is ending, and makes no more calls.
        drop(unsafe { Box::from_raw(context.cast::<Context>()) });
    }
    let (env, object) = (env.raw(), object.raw());
    let (mut data, mut buffer, mut reference) = (null_mut(), null_mut(), null_mut());
    // SAFETY: `env` and `object` are those of the module being loaded. The reference is never
    // deleted, so the shared state lives as long as the environment; lib/ never detaches it.
    unsafe {
        let len = size_of::<SharedState>();
        check_status!(sys::napi_create_arraybuffer(env, len, &mut data, &mut buffer))?;
        check_status!(sys::napi_create_reference(env, buffer, 1, &mut reference))?;
        check_status!(sys::napi_set_named_property(env, object, c"sharedState".as_ptr(), buffer))?;
    }
    let shared = data.cast::<SharedState>();
    if !shared.is_aligned() {
        return Err(napi::Error::from_reason("the runtime returned a misaligned ArrayBuffer"));
    }
    let context = Box::into_raw(Box::new(Context { shared, workspace: get_workspace() }));
    // SAFETY: Node-API calls `free_context` once, on this thread, when the environment ends.
    check_status!(unsafe {
        sys::napi_set_instance_data(env, context.cast(), Some(free_context), null_mut())
    })?;
    let mut module = Module { env, object, context, status: Ok(()) };
    operations::export(&mut module);
    module.define_function("takePendingOutput", Some(take_pending_output), context.cast())?;
    for (name, callback) in short::CALLBACKS {
        module.define_function(name, callback, shared.cast())?;
    }
    module.status
}

impl Module {
    /// `data` must be what `callback` expects.
    fn define_function(
        &self,
        name: &str,
        callback: sys::napi_callback,
        data: *mut c_void,
    ) -> napi::Result<()> {
        let name = CString::new(name)?;
        let (env, len, name) = (self.env, name.count_bytes() as isize, name.as_ptr());
        let mut function = null_mut();
        // SAFETY: `env` and `object` are live.
        unsafe {
            check_status!(sys::napi_create_function(
                env,
                name,
                len,
                callback,
                data,
                &mut function
            ))?;
            check_status!(sys::napi_set_named_property(env, self.object, name, function))
        }
    }
}

impl Exports for Module {
    fn add<O: Operation>(&mut self, name: &'static str) {
        if self.status.is_ok() {
            self.status = self.define_function(name, Some(run_operation::<O>), self.context.cast());
        }
    }
}

/// A call to a function whose callback data is a [`Context`].
struct Callback<'env>(CallbackInfo<'env>);

unsafe extern "C" fn run_operation<O: Operation>(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    // SAFETY: Node-API passed these to a function that `define_function` created.
    O::run(Callback(unsafe { CallbackInfo::new(&env, info) }))
}

/// Copies the pending output into the `Uint8Array` `target`, and returns `target`.
unsafe extern "C" fn take_pending_output(
    env: sys::napi_env,
    info: sys::napi_callback_info,
) -> sys::napi_value {
    // SAFETY: Node-API passed these to a function that `define_function` created.
    Callback(unsafe { CallbackInfo::new(&env, info) }).enter(|env, _, workspace, [target]| {
        let location = workspace.pending_output.take().ok_or(EngineError::Argument)?;
        copy_pending_output(env, location, &workspace.buffers, target).map(|()| target)
    })
}

impl<'env> Invocation for Callback<'env> {
    type Host = Native<'env>;
    type Output = sys::napi_value;

    #[inline(always)]
    fn invoke<const N: usize>(self, function: impl OperationFn<Native<'env>, N>) -> Self::Output {
        self.enter(
            #[inline(always)]
            |env, shared, Workspace { buffers, pending_output }, arguments| {
                if pending_output.take().is_some() {
                    buffers.recycle_outputs();
                }
                let mut host = Native::new(env, shared.common.get_pool_region());
                let value = function(Call { host: &mut host, shared, buffers }, arguments)?;
                if let Some(location) = host.output_location {
                    shared.common.output_location = location as u32;
                    *pending_output = (location != OutputLocation::Pool).then_some(location);
                }
                Ok(value)
            },
        )
    }
}

impl<'env> Callback<'env> {
    /// Calls `body` with exclusive access to the thread's state. Returns its value, or `undefined`
    /// if it fails or panics.
    #[inline(always)]
    fn enter<const N: usize>(
        self,
        body: impl FnOnce(
            Env<'env>,
            &mut SharedState,
            &mut Workspace,
            [Value<'env>; N],
        ) -> EngineResult<Value<'env>>,
    ) -> sys::napi_value {
        let (env, arguments, data) = self.0.read_arguments();
        // SAFETY: `data` is null or this environment's context.
        let Some(context) = (unsafe { data.cast::<Context>().as_ref() }) else { return null_mut() };
        let Ok(mut workspace) = context.workspace.try_borrow_mut() else {
            env.throw_error(
                c"ERR_INTERNAL_ASSERTION",
                c"bianma was re-entered during an operation",
            );
            return null_mut();
        };
        // SAFETY: the borrow of the workspace excludes every other call on this thread. Any bits are
        // a valid state.
        let shared = unsafe { &mut *context.shared };
        let result = catch_unwind(AssertUnwindSafe(
            #[inline(always)]
            || body(env, shared, &mut workspace, arguments),
        ));
        workspace.buffers.recycle_inputs();
        if workspace.pending_output.is_none() {
            workspace.buffers.recycle_outputs();
        }
        match result.unwrap_or(Err(EngineError::Panic)) {
            Ok(value) => value.into_raw(),
            Err(error) => {
                shared.common.report_error(error);
                null_mut()
            }
        }
    }
}
