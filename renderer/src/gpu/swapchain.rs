//! Showing pictures in a window.

use std::sync::Arc;

use ash::vk::ImageLayout as Layout;
use ash::{khr, vk};
use glam::UVec2;

use super::commands::BlitSide;
use super::image::{color_levels, extent};
use super::queue::{FRAMES_IN_FLIGHT, PresentSync};
use super::{Commands, Device, Image, Queue, Surface};
use crate::{Error, Result};

/// A hidden window may never give up an image. Its frame is then not shown, and the renderer stays responsive.
const ACQUIRE_TIMEOUT_NS: u64 = 1_000_000_000;

/// Pictures are encoded as sRGB already, so these must copy them unchanged.
const FORMATS: [vk::Format; 2] = [vk::Format::B8G8R8A8_UNORM, vk::Format::R8G8B8A8_UNORM];

/// A window's swapchain, remade whenever it no longer fits.
pub struct Swapchain {
    chain: Option<Chain>,
    /// The size and vsync that the chain was made for. `None` if the driver has asked for a new one.
    made_for: Option<(UVec2, bool)>,
    api: khr::swapchain::Device,
    surface: Arc<Surface>,
    device: Arc<Device>,
}

struct Chain {
    raw: vk::SwapchainKHR,
    size: UVec2,
    images: Vec<vk::Image>,
    /// One for each frame in flight, to acquire with; then one for each image, to present with.
    semaphores: Vec<vk::Semaphore>,
}

/// A swapchain image that is waiting to be drawn and presented.
pub struct Acquired {
    pub sync: PresentSync,
    index: u32,
    image: vk::Image,
    size: UVec2,
}

impl Swapchain {
    pub fn new(device: &Arc<Device>, surface: Arc<Surface>) -> Self {
        let api = khr::swapchain::Device::new(&device.instance.raw, &device.raw);
        Self { chain: None, made_for: None, api, surface, device: device.clone() }
    }

    /// Gives `None` if the window cannot take a picture now. Call while recording, at most once a submission.
    pub fn acquire(&mut self, size: UVec2, vsync: bool) -> Result<Option<Acquired>> {
        puffin::profile_function!();
        // A resize may come between making the chain and using it, so one that is out of date gets a second try.
        for _ in 0..2 {
            if self.made_for != Some((size, vsync)) {
                self.remake(size, vsync)?;
            }
            let Some(chain) = self.chain.as_ref().filter(|_| self.made_for.is_some()) else { break };
            let acquired = chain.semaphores[(self.device.next_serial() % FRAMES_IN_FLIGHT) as usize];
            // SAFETY: the last submission to wait on this semaphore used the slot now recording, so it has finished.
            match unsafe { self.api.acquire_next_image(chain.raw, ACQUIRE_TIMEOUT_NS, acquired, vk::Fence::null()) } {
                Ok((index, _)) => {
                    let sync =
                        PresentSync { acquired, drawn: chain.semaphores[FRAMES_IN_FLIGHT as usize + index as usize] };
                    return Ok(Some(Acquired { sync, index, image: chain.images[index as usize], size: chain.size }));
                }
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => break,
                Err(error) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// Call after submitting with `acquired.sync`.
    pub fn present(&mut self, queue: &Queue, acquired: Acquired) -> Result<()> {
        puffin::profile_function!();
        let chain = self.chain.as_ref().expect("an image was acquired from it");
        let (waits, chains, indices) = ([acquired.sync.drawn], [chain.raw], [acquired.index]);
        let info = vk::PresentInfoKHR::default().wait_semaphores(&waits).swapchains(&chains).image_indices(&indices);
        // SAFETY: the image is from this chain, and the submission that signals `drawn` leaves it presentable.
        match unsafe { self.api.queue_present(queue.raw, &info) } {
            Ok(false) => {}
            Ok(true) | Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.made_for = None,
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    fn remake(&mut self, wanted: UVec2, vsync: bool) -> Result<()> {
        let (adapter, surface) = (self.device.adapter.raw, &self.surface);
        // SAFETY: the adapter was found to present to this surface.
        let (limits, formats, modes) = unsafe {
            (
                surface.api.get_physical_device_surface_capabilities(adapter, surface.raw)?,
                surface.api.get_physical_device_surface_formats(adapter, surface.raw)?,
                surface.api.get_physical_device_surface_present_modes(adapter, surface.raw)?,
            )
        };
        let side = |extent: vk::Extent2D| UVec2::new(extent.width, extent.height);
        let size = wanted.max(side(limits.min_image_extent)).min(side(limits.max_image_extent));
        if size.min_element() == 0 {
            // The old chain stays, as the next must name it.
            self.made_for = None;
            return Ok(());
        }

        let is_srgb = |offer: &&vk::SurfaceFormatKHR| offer.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR;
        let format = formats.iter().filter(is_srgb).find(|offer| FORMATS.contains(&offer.format));
        let usage = vk::ImageUsageFlags::TRANSFER_DST;
        let Some(format) = format.filter(|_| limits.supported_usage_flags.contains(usage)) else {
            return Err(Error::Window("it takes no copy of an 8-bit sRGB picture".to_owned()));
        };
        let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
        let mode = unsynced.into_iter().find(|mode| !vsync && modes.contains(mode)).unwrap_or(vk::PresentModeKHR::FIFO);
        let most_images = if limits.max_image_count == 0 { u32::MAX } else { limits.max_image_count };
        // The lowest bit is OPAQUE where that is offered. The picture's alpha is 1, so any other looks the same.
        let alpha =
            vk::CompositeAlphaFlagsKHR::from_raw(1 << limits.supported_composite_alpha.as_raw().trailing_zeros());
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count(limits.min_image_count.max(3).min(most_images))
            .image_format(format.format)
            .image_color_space(format.color_space)
            .image_extent(extent(size))
            .image_array_layers(1)
            .image_usage(usage)
            .pre_transform(limits.current_transform)
            .composite_alpha(alpha)
            .present_mode(mode)
            .clipped(true)
            .old_swapchain(self.chain.as_ref().map_or(vk::SwapchainKHR::null(), |chain| chain.raw));
        // SAFETY: every choice is one that the surface offers, and the old chain is this surface's current one.
        // Waiting is the nearest that core Vulkan comes to knowing that the old chain's presentations are done.
        let raw = unsafe { self.device.raw.device_wait_idle().and_then(|()| self.api.create_swapchain(&info, None)) }?;

        self.retire();
        let chain = self.chain.insert(Chain { raw, size, images: Vec::new(), semaphores: Vec::new() });
        // SAFETY: the chain was just made.
        unsafe {
            chain.images = self.api.get_swapchain_images(raw)?;
            for _ in 0..FRAMES_IN_FLIGHT as usize + chain.images.len() {
                chain.semaphores.push(self.device.raw.create_semaphore(&vk::SemaphoreCreateInfo::default(), None)?);
            }
        }
        self.made_for = Some((wanted, vsync));
        Ok(())
    }

    fn retire(&mut self) {
        let Some(chain) = self.chain.take() else { return };
        let (api, surface) = (self.api.clone(), self.surface.clone());
        self.device.retire(move |device| {
            // SAFETY: retired. Core Vulkan cannot say when a presentation is done, but a later submission has finished.
            unsafe {
                api.destroy_swapchain(chain.raw, None);
                chain.semaphores.into_iter().for_each(|semaphore| device.raw.destroy_semaphore(semaphore, None));
            }
            drop(surface);
        });
    }
}

impl Acquired {
    /// Copies a picture in, stretched to fit, and leaves it ready to present.
    pub fn fill(&self, commands: &mut Commands, picture: &Image) -> Result<()> {
        commands.start_presenting()?;
        let layout = Layout::TRANSFER_DST_OPTIMAL;
        commands.transition(self.image, color_levels(0, 1), Layout::UNDEFINED, layout);
        commands.blit(
            BlitSide { image: picture.0.raw, layout: Layout::GENERAL, level: 0, size: picture.size() },
            BlitSide { image: self.image, layout, level: 0, size: self.size },
        );
        commands.transition(self.image, color_levels(0, 1), layout, Layout::PRESENT_SRC_KHR);
        commands.end_pass(crate::timings::PRESENT);
        Ok(())
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        self.retire();
    }
}
