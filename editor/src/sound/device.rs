//! The only file that knows the audio library.

use std::sync::mpsc::{self, Sender, SyncSender};

use maudio::audio::sample_rate::SampleRate;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps as _};

use super::{Mixer, Sound, Tune, Volumes};

enum Order {
    Play(Sound),
    Set(Tune, Volumes),
}

/// With no sound device, orders go nowhere and nothing else differs.
pub struct Speakers {
    orders: SyncSender<Order>,
    /// Dropping it closes the device.
    _in_use: Sender<()>,
}

impl Speakers {
    /// Returns at once: a thread makes the sounds and waits for the device.
    pub fn open() -> Self {
        let ((orders, queue), (in_use, dropped)) = (mpsc::sync_channel(256), mpsc::channel());
        std::thread::spawn(move || -> maudio::MaResult<()> {
            let mut mixer = Mixer::default();
            let mut device = DeviceBuilder::playback()
                .f32()
                .playback_channels(2)
                .sample_rate(SampleRate::Sr44100)
                .with_callback(move |_, output| {
                    queue.try_iter().for_each(|order| match order {
                        Order::Play(sound) => mixer.play(sound),
                        Order::Set(tune, volumes) => (mixer.tune, mixer.volumes) = (tune, volumes),
                    });
                    mixer.fill(output);
                })?;
            device.device_start()?;
            _ = dropped.recv();
            Ok(())
        });
        Self { orders, _in_use: in_use }
    }

    pub fn play(&self, tune: Tune, volumes: Volumes, sounds: impl IntoIterator<Item = Sound>) {
        let orders =
            std::iter::once(Order::Set(tune, volumes)).chain(sounds.into_iter().map(Order::Play));
        orders.for_each(|order| _ = self.orders.try_send(order));
    }
}
