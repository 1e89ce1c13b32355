//! The commands and their flags. Scripts rely on these spellings.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::diary::{DiaryFlags, NoteFlags};
use super::lab::{CalibrationFlags, SimulationFlags};
use super::table::{KitFlags, ResultFlags};
use super::umpire::Pen;
use crate::base::engine::BySide;
use crate::files::army_spec;
use crate::game::Opponent;
use crate::hosts::server;
use crate::lab::Fights;
use crate::opponent::{Level, Temperament};

/// Runs a solo wargamer's campaign. With no command, it opens in your browser.
#[derive(Parser)]
#[command(name = "sabretache", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Print one JSON document instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// A house-rules file, which lists only what it changes
    #[arg(long, global = true, value_name = "FILE")]
    pub rules: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Play in the browser
    Serve(server::Options),
    /// List the built-in campaigns and battles
    List,
    /// Start a game in a new file
    New {
        /// A built-in campaign or battle, or a file of one
        #[arg(value_name = "ID_OR_FILE")]
        campaign: PathBuf,
        /// The file to save it in, which must not exist
        game: PathBuf,
        /// The same seed and the same orders give the same game
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// Roll your own dice, and type them in
        #[arg(long)]
        own_dice: bool,
        /// Settle off-table fights by the tables that were fitted to fought battles
        #[arg(long)]
        fitted: bool,
        /// The sides that you command in battle and in an opposed campaign; the computer has any other
        #[arg(long, value_enum, default_value_t = Sides::First)]
        play: Sides,
        #[command(flatten)]
        opponent: OpponentFlags,
    },
    /// Show the situation and the decision due
    Show {
        game: PathBuf,
        /// Tell the whole history, not only the last decision
        #[arg(long)]
        history: bool,
    },
    /// Play one of the choices that `show` lists
    Do {
        game: PathBuf,
        #[arg(required = true)]
        command: Vec<String>,
        /// Refuse if the game is no longer at this revision
        #[arg(long, value_name = "N")]
        revision: Option<u32>,
    },
    /// Take back one decision
    Undo { game: PathBuf },
    /// Play again the decision last undone
    Redo { game: PathBuf },
    /// Let the computer decide, saving as it goes
    Autoplay {
        game: PathBuf,
        /// Stop after this many decisions, instead of at the end
        #[arg(long, value_name = "N")]
        steps: Option<u64>,
        /// How a campaign's fights are settled
        #[arg(long, value_enum, default_value_t)]
        fights: Fights,
    },
    /// Say who rolls the dice from now on
    Dice { game: PathBuf, roller: Roller },
    /// Say which sides you command in battle from now on
    Play { game: PathBuf, sides: Sides },
    /// Change who you are up against
    Opponent {
        game: PathBuf,
        #[command(flatten)]
        opponent: OpponentFlags,
    },
    /// Give a side of a campaign, or one of your columns, to a person or to the computer
    Seat {
        game: PathBuf,
        /// A side by its name or as first or second, or a column
        troops: String,
        /// A person's name, or computer
        player: String,
    },
    /// Lift the fog of war for the side to move, or let it down again
    Fog { game: PathBuf, fog: Fog },
    /// Ask what the computer would do in your place, in a battle
    Hint { game: PathBuf },
    /// Hand one of your brigades to the computer for the rest of the battle
    Delegate {
        game: PathBuf,
        /// Its name, or its place in your army's list, with the commander's own troops as 0
        brigade: String,
        /// Command it yourself again
        #[arg(long)]
        take_back: bool,
    },
    /// Show or change your table, your collection and the ground on it
    Table {
        game: PathBuf,
        #[command(flatten)]
        kit: KitFlags,
    },
    /// Write the printable pack for a battle on a real table
    Sheet {
        game: PathBuf,
        #[arg(long, value_name = "FILE.html")]
        out: PathBuf,
        /// Only the ground, the forces, the situation and the form
        #[arg(long)]
        other_rules: bool,
    },
    /// Print the result form of the battle on your table, or apply a filled one
    Result {
        game: PathBuf,
        #[command(flatten)]
        flags: ResultFlags,
    },
    /// Write the war diary
    Diary {
        game: PathBuf,
        #[command(flatten)]
        flags: DiaryFlags,
    },
    /// Add your own words, or a photograph, to the diary
    Note {
        game: PathBuf,
        #[command(flatten)]
        flags: NoteFlags,
    },
    /// Tell the story so far
    Recap { game: PathBuf },
    /// Show each regiment's service, and your luck
    Records { game: PathBuf },
    /// Give a game a name, for the home page and its diary
    Name {
        game: PathBuf,
        /// A blank gives it back its title
        name: String,
    },
    /// Start a new game from an earlier moment of this one, or list the moments
    Branch {
        game: PathBuf,
        /// The file to save it in, which must not exist
        #[arg(requires = "moment")]
        new: Option<PathBuf>,
        /// As this command lists them
        #[arg(long, value_name = "N", requires = "new")]
        moment: Option<u32>,
    },
    /// Overrule the game
    Umpire {
        game: PathBuf,
        #[command(subcommand)]
        pen: Pen,
        /// Why, for the diary
        #[arg(
            long,
            global = true,
            value_name = "TEXT",
            default_value = "",
            hide_default_value = true
        )]
        reason: String,
    },
    /// Read an army list: text, CSV, TSV, xlsx, xls or ods
    Army {
        file: PathBuf,
        /// Print it as a roster for a spreadsheet
        #[arg(long)]
        csv: bool,
        /// The men that a figure or base stands for, if its strengths are in those
        #[arg(long, value_name = "MEN", value_parser = clap::value_parser!(u32).range(1..=10_000))]
        figure: Option<u32>,
    },
    /// Print your regiments as they stand, as CSV
    Roster { game: PathBuf },
    /// Settle a fight by the off-table rules
    Resolve {
        #[command(flatten)]
        fight: Fight,
        /// The attacker's die and the defender's, such as 3,2
        #[arg(long, value_name = "A,D", allow_hyphen_values = true)]
        dice: Option<String>,
        /// Roll from this seed
        #[arg(long, value_name = "N", conflicts_with = "dice")]
        seed: Option<u64>,
    },
    /// Work out exact odds
    #[command(subcommand)]
    Odds(OddsOf),
    /// Have the computer play a campaign or battle many times
    Simulate(SimulationFlags),
    /// Set the off-table rules beside fought battles, and fit new tables to those
    Calibrate(CalibrationFlags),
    /// Print a script that has your shell complete these commands
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Roller {
    /// You roll, and type in the faces
    Own,
    /// The program rolls from the game's seed
    Program,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Fog {
    Lift,
    Lower,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Sides {
    First,
    Second,
    Both,
    /// The computer finishes the battle in hand
    Neither,
}

impl Sides {
    pub fn computer(self) -> BySide<bool> {
        BySide {
            first: matches!(self, Self::Second | Self::Neither),
            second: matches!(self, Self::First | Self::Neither),
        }
    }
}

#[derive(Args)]
pub struct OpponentFlags {
    /// How well the computer plays, on the map and in battle [default: general]
    #[arg(long, value_enum, ignore_case = true)]
    level: Option<Level>,
    /// How it likes to fight; a secret one is dealt for each battle [default: steady]
    #[arg(long, value_enum, ignore_case = true)]
    temperament: Option<Dealt>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dealt {
    Cautious,
    Steady,
    Rash,
    Secret,
}

impl OpponentFlags {
    /// What is not given stays as it was.
    pub fn over(&self, before: Opponent) -> Opponent {
        Opponent {
            level: self.level.unwrap_or(before.level),
            temperament: self.temperament.map_or(before.temperament, |dealt| match dealt {
                Dealt::Cautious => Some(Temperament::Cautious),
                Dealt::Steady => Some(Temperament::Steady),
                Dealt::Rash => Some(Temperament::Rash),
                Dealt::Secret => None,
            }),
        }
    }
}

#[derive(Subcommand)]
pub enum OddsOf {
    /// What one volley does
    Fire {
        /// A kind of unit, and any of hp=6/8, shaken, lancers, screen, first-volley, limbered, cover, buildings, supports=N, intercepted
        firer: String,
        /// In the same form, such as "column screen"
        target: String,
        /// In squares
        #[arg(long, value_name = "N", default_value_t = 1)]
        range: u8,
    },
    /// How a melee ends, leaving out fire
    Melee {
        /// A unit, as for fire
        attacker: String,
        defender: String,
        /// The attacker came straight at a stationary enemy
        #[arg(long)]
        impact: bool,
        /// For the benchmark, and no part of a release: work it out so many times more
        #[arg(long, hide = true, default_value_t = 0)]
        again: u32,
    },
    /// Every way that an off-table fight can end
    OffTable(Fight),
    /// How a siege goes, as the computer conducts it and with nobody to relieve it
    Siege(Siege),
}

#[derive(Args)]
pub struct Siege {
    /// In men, with their gunners
    #[arg(long, value_name = "MEN", value_parser = |text: &str| army_spec::men(text))]
    pub besiegers: u32,
    #[arg(long, value_name = "MEN", value_parser = |text: &str| army_spec::men(text))]
    pub garrison: u32,
    /// Siege guns
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub guns: u32,
    /// The strength of the walls, from 1 to 8
    #[arg(long, value_name = "N")]
    pub fortress: u8,
    /// The turns' food, if not the usual
    #[arg(long, value_name = "TURNS")]
    pub provisions: Option<u16>,
    /// Go at the whole walls with ladders, once
    #[arg(long)]
    pub storm_at_once: bool,
    #[arg(long, value_name = "PROFILE", default_value = "french")]
    pub besiegers_nation: String,
    #[arg(long, value_name = "PROFILE", default_value = "spanish")]
    pub garrison_nation: String,
    /// The rating of the besiegers' general
    #[arg(long, value_name = "RATING", default_value_t = 0)]
    pub general: u8,
    /// The governor's
    #[arg(long, value_name = "RATING", default_value_t = 0)]
    pub governor: u8,
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
}

#[derive(Args)]
pub struct Fight {
    /// A profile, its men, and any of general=1..3, veteran, raw, tired, forced-march, unsupplied
    pub attacker: String,
    /// In the same form, such as "british 10000 general=3"
    pub defender: String,
    /// The ground fought over; a town counts as rough
    #[arg(long, value_enum, default_value_t = Going::Open, ignore_case = true)]
    pub terrain: Going,
    /// Both armies were on the move
    #[arg(long)]
    pub encounter: bool,
    /// The attacker lay in wait
    #[arg(long, conflicts_with = "encounter")]
    pub ambush: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Going {
    Open,
    Rough,
}
