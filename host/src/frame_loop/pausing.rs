//! Opening and closing the pause menu, doing what it asks, and keeping what the player sets in it.

use std::path::PathBuf;
use std::rc::Rc;

use gamehost_engine::base::extras;
use gamehost_engine::game::menus::sound_of;
use gamehost_engine::game::outbox::Effect;
use gamehost_engine::game::sound::{SoundCommand, SoundOptions};
use gamehost_engine::sim::input::{Button, Event};
use gamehost_engine::ui::{Cue, Item, Theme};

use super::FrameLoop;
use crate::pause_menu::{self, Fit, PauseMenu, Settings, Situation, Wish};
use crate::run::Command;
use crate::save_folder::SaveFolder;

const SAVE_NAME: &str = "settings";

#[derive(Default)]
pub(super) struct Pausing {
    pub menu: Option<PauseMenu>,
    pub settings: Settings,
    /// What the open menu shows.
    pub situation: Situation,
    /// Whether a new world has yet to be told what the player has chosen for the game's own items.
    pub owes_choices: bool,
    /// The top one. Another has not heard the choices that were made meanwhile.
    scene: Option<i64>,
    pub has_quit: bool,
    /// The game's save folder, if the settings have been read, and their own folder in that.
    read_from: Option<Option<PathBuf>>,
    folder: Option<SaveFolder>,
    is_holding_sound: bool,
}

impl FrameLoop<'_> {
    pub(super) fn can_pause(&self) -> bool {
        self.config.pause_menu.is_some() && self.run.session.is_some() && self.run.status.fault().is_none()
    }

    /// Offline, the menu stops the game.
    pub(super) fn is_held_by_menu(&self) -> bool {
        self.pausing.menu.is_some() && !self.run.is_online()
    }

    /// Gives back what the game should get for the event, unless it was the menu's.
    pub(super) fn take_for_pause_menu(&mut self, event: Event) -> Option<Event> {
        if let Some(menu) = &mut self.pausing.menu {
            menu.take(event);
            return None;
        }
        // A game's own menu has the first claim on Escape, and a binding on any press.
        let opens = match event {
            Event::Down(Button::Key("escape")) => !self.listening.takes_escape,
            Event::Down(Button::Pad(_, "start")) => !self.listening.is_rebinding,
            _ => false,
        };
        if opens && self.can_pause() {
            self.open_pause_menu();
            return None;
        }
        // A swap is meant for the game's actions. Its menus are chosen from, and typed in, with the usual keys.
        let is_for_a_menu = match event {
            _ if self.listening.is_rebinding => false,
            Event::Down(
                Button::Key("enter" | "keypad_enter" | "escape")
                | Button::Mouse("mouse_left")
                | Button::Pad(_, "a" | "b"),
            ) => self.listening.is_in_a_menu,
            _ => self.listening.is_only_in_a_menu || self.listening.may_type,
        };
        self.pausing.settings.remap.translate(event, is_for_a_menu)
    }

    fn theme(&self) -> Option<Rc<Theme>> {
        self.run.session.as_ref()?.game().theme()
    }

    fn own_items(&self) -> Vec<Item> {
        // The loop's own `config` follows a reload only later in the frame.
        let Some(game) = self.run.session.as_ref().map(|session| session.game()) else { return Vec::new() };
        game.config.pause_items(game.assets()).unwrap_or_default()
    }

    pub(super) fn open_pause_menu(&mut self) {
        let Some(theme) = self.theme() else { return };
        self.release_everything();
        self.pausing.menu = Some(PauseMenu::open(theme, self.own_items()));
    }

    pub(super) fn menu_fit(&self, menu: &PauseMenu) -> Fit {
        Fit::new(
            &menu.theme,
            self.screen.size(),
            self.viewport().scale,
            self.touching.is_in_use.then(|| self.unit()),
        )
    }

    /// Once a frame, before the steps.
    pub(super) fn follow_pause_menu(&mut self) {
        if self.config.pause_menu.is_some() {
            self.read_settings();
        }
        let can_pause = self.can_pause();
        self.pausing.menu.take_if(|_| !can_pause);
        self.hold_sound();
        if let Some(mut menu) = self.pausing.menu.take() {
            if let Some(theme) = self.theme().filter(|theme| !Rc::ptr_eq(theme, &menu.theme)) {
                (menu.theme, menu.items) = (theme, self.own_items());
            }
            self.pausing.situation = self.situation();
            let (fit, Pausing { settings, situation, .. }) = (self.menu_fit(&menu), &mut self.pausing);
            let fullscreen = settings.fullscreen.take();
            let (wishes, cue) = menu.update(settings, situation, fit, self.screen.now());
            // Each use of the switch counts, since F11 may have changed the window meanwhile.
            settings.fullscreen.into_iter().for_each(|on| self.screen.apply(Effect::SetFullscreen(on)));
            settings.fullscreen = settings.fullscreen.or(fullscreen);
            self.pausing.menu = Some(menu);
            wishes.into_iter().for_each(|wish| self.grant(wish));
            self.hold_sound();
            cue.into_iter().for_each(|cue| self.play_cue(cue));
        }
        if can_pause {
            self.send_owed_choices();
        }
    }

    /// A game that is stopped, or in its past, would not hear them.
    fn can_hear_choices(&self) -> bool {
        let is_in_the_past = self.run.session.as_ref().is_some_and(|session| session.is_in_the_past());
        self.run.is_online() || (self.run.status.is_playing() && !is_in_the_past)
    }

    fn send_owed_choices(&mut self) {
        let Some(session) = self.run.session.as_ref().filter(|_| self.can_hear_choices()) else { return };
        let top = session.now().sim.scenes.stack.last();
        if std::mem::replace(&mut self.pausing.scene, top.map(|top| top.id)) != self.pausing.scene {
            self.pausing.owes_choices |= session.game().top_scene_handles(&session.now().sim, "on_menu");
        }
        if std::mem::take(&mut self.pausing.owes_choices) && self.sends_choices() {
            pause_menu::kept_choices(self.own_items(), &self.pausing.settings)
                .into_iter()
                .for_each(|event| self.route(event));
        }
    }

    /// Any other run must go as its input says.
    pub(super) fn is_played_by_hand(&self) -> bool {
        let run = &*self.run;
        !run.options.control && run.options.input.is_none() && run.playback.is_none() && self.looped.is_none()
    }

    /// A guest's must not replace the host's, in a world that cannot tell them apart.
    fn sends_choices(&self) -> bool {
        self.is_played_by_hand() && (!self.run.is_guest() || self.config.players.is_some())
    }

    fn situation(&self) -> Situation {
        let run = &*self.run;
        Situation {
            is_fullscreen: self.screen.is_fullscreen(),
            can_go_online: extras::are_linked() && run.options.online.is_some() && run.playback.is_none(),
            is_online: run.is_online(),
            is_guest: run.is_guest(),
            room: run.here().room,
            controls: pause_menu::controls(&self.config, &self.pausing.settings.remap, |keyboard| {
                self.actions_on(keyboard)
            }),
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Close => {
                self.pausing.menu = None;
                self.touching.disown_fingers();
            }
            Wish::Keep => {
                self.apply_settings();
                let written = self.pausing.folder.as_ref().map(|folder| {
                    folder.write(SAVE_NAME, &self.pausing.settings.to_value(), &mut |warning| {
                        self.run.log.say(&warning)
                    })
                });
                if let Some(Err(problem)) = written {
                    self.run.log.say(&problem);
                    self.overlay.notice("The settings could not be saved", self.screen.now());
                }
            }
            Wish::Restart => drop(self.run.perform(Command::Input { event: Event::Restart.to_string() })),
            Wish::Quit => self.pausing.has_quit = true,
            Wish::Room(request) => self.run.ask_for_room(request),
            Wish::Send(event) => {
                self.pausing.owes_choices |= !self.can_hear_choices();
                self.route(event);
            }
        }
    }

    /// At the start, and when a reload or a room brings a game with other saves.
    fn read_settings(&mut self) {
        let saves = self.run.outputs.saves.as_ref();
        if self.pausing.read_from.as_ref().is_some_and(|old| old.as_deref() == saves.map(SaveFolder::path)) {
            return;
        }
        self.pausing.read_from = Some(saves.map(|folder| folder.path().to_owned()));
        self.pausing.folder = saves.map(SaveFolder::for_settings);
        let (kept, warnings) = self.pausing.folder.as_ref().map(SaveFolder::read_all).unwrap_or_default();
        warnings.iter().for_each(|warning| self.run.log.say(warning));
        self.pausing.settings = kept.get(SAVE_NAME).map(Settings::from_value).unwrap_or_default();
        self.pausing
            .settings
            .fullscreen
            .into_iter()
            .for_each(|on| self.screen.apply(Effect::SetFullscreen(on)));
        self.pausing.owes_choices = true;
        self.apply_settings();
    }

    fn apply_settings(&mut self) {
        if self.run.player_volumes() != self.pausing.settings.volumes {
            self.run.set_player_volumes(self.pausing.settings.volumes);
        }
        Rc::make_mut(&mut self.labels).moved.clone_from(&self.pausing.settings.remap.moved);
    }

    /// The music waits with the game, or `sound.beat` would part from it. Loops stop, and start again.
    fn hold_sound(&mut self) {
        let is_held = self.is_held_by_menu();
        if std::mem::replace(&mut self.pausing.is_holding_sound, is_held) == is_held {
            return;
        }
        let Some(session) = &self.run.session else { return };
        for effect in session.ambience().holding(is_held, session.game().assets()) {
            self.screen.apply(effect);
        }
    }

    fn play_cue(&mut self, cue: Cue) {
        let Some(game) = self.run.session.as_ref().map(|session| session.game()) else { return };
        if let Some(Ok(Some(sound))) = game.theme().map(|theme| sound_of(&theme, cue, game.assets())) {
            self.screen.apply(Effect::Sound(SoundCommand::Play {
                id: 0,
                sound,
                options: SoundOptions::default(),
            }));
        }
    }
}
