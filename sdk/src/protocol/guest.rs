//! Answers the console's requests for one cart, whether it is linked in or a plugin.

use super::{Failure, Host, Request, run_job};
use crate::failure::catch;
use crate::{Cart, Console, state, wire};

/// A cart of any type, with its state.
pub trait Guest {
    /// Does what is asked. After a failure the state is in doubt until it is restored.
    fn answer(&mut self, request: &Request, host: Host) -> Result<Vec<u8>, Failure>;
}

const NOT_STARTED: &str = "the cart has not been started";

/// The cart `C`, not yet started.
pub fn guest<C: Cart>() -> Box<dyn Guest> {
    Box::new(Slot::<C> { cart: None, store: state::Store::default() })
}

struct Slot<C> {
    cart: Option<C>,
    store: state::Store,
}

impl<C: Cart> Slot<C> {
    fn cart(&mut self) -> Result<&mut C, String> {
        self.cart.as_mut().ok_or_else(|| NOT_STARTED.into())
    }
}

impl<C: Cart> Guest for Slot<C> {
    fn answer(&mut self, request: &Request, host: Host) -> Result<Vec<u8>, Failure> {
        if let Request::Job(job) = request {
            return run_job(C::JOBS, job, None);
        }
        catch(|| {
            match request {
                Request::Start(now) => {
                    self.cart = Some(C::init(&Console::new(host, now, C::JOBS)));
                }
                Request::Frame(now) => {
                    let cart = self.cart()?;
                    let console = Console::new(host, now, C::JOBS);
                    cart.update(&console);
                    cart.draw(&console);
                }
                Request::Snapshot => {
                    return self.store.store(self.cart.as_ref().ok_or(NOT_STARTED)?);
                }
                Request::Restore(bytes) => self.cart = Some(state::load(bytes)?),
                Request::Enums(bytes) => return state::enums::<C>(bytes),
                Request::Adopt(old) => {
                    let (cart, carried) = state::adopt(old, self.cart()?, C::migrate)?;
                    self.cart = Some(cart);
                    return wire::encode(&carried);
                }
                Request::Show => return state::show(self.cart()?),
                Request::Inspect => return state::show(&self.cart()?.inspect()),
                Request::Images => return state::images(self.cart()?),
                Request::Job(_) => {}
            }
            Ok(Vec::new())
        })
    }
}
