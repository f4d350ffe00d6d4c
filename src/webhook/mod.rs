//! Delivery of stored notifications to the app's backend, by the Standard Webhooks specification.

mod config;
mod courier;
mod endpoint;
mod message;
mod reminders;
mod secret;
mod throttle;

#[cfg(test)]
mod tests;

pub use self::config::Config;
pub use self::courier::{Courier, drop_stranded};
pub use self::endpoint::Endpoint;
pub use self::reminders::Reminders;
