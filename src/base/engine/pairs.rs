//! The two sides of a game, the two roles in a fight, and a value for each.

use std::ops::{Index, IndexMut, Not};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! pair {
    ($(#[$one_doc:meta])* $One:ident { $A:ident, $B:ident }
     $(#[$both_attribute:meta])* $Both:ident { $a:ident, $b:ident }) => {
        $(#[$one_doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        pub enum $One {
            $A,
            $B,
        }

        impl $One {
            pub const BOTH: [Self; 2] = [Self::$A, Self::$B];
        }

        impl Not for $One {
            type Output = Self;

            fn not(self) -> Self {
                match self {
                    Self::$A => Self::$B,
                    Self::$B => Self::$A,
                }
            }
        }

                #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        $(#[$both_attribute])*
        pub struct $Both<T> {
            pub $a: T,
            pub $b: T,
        }

        impl<T> $Both<T> {
            pub fn new(mut each: impl FnMut($One) -> T) -> Self {
                let [$a, $b] = $One::BOTH.map(&mut each);
                Self { $a, $b }
            }
        }

        impl<T> Index<$One> for $Both<T> {
            type Output = T;

            fn index(&self, which: $One) -> &T {
                match which {
                    $One::$A => &self.$a,
                    $One::$B => &self.$b,
                }
            }
        }

        impl<T> IndexMut<$One> for $Both<T> {
            fn index_mut(&mut self, which: $One) -> &mut T {
                match which {
                    $One::$A => &mut self.$a,
                    $One::$B => &mut self.$b,
                }
            }
        }
    };
}

pair! {
    /// One of the two sides. In a solo campaign the player is the first.
    Side { First, Second }
    /// A value for each side.
    #[schemars(rename = "BySide_of_{T}")]
    BySide { first, second }
}

pair! {
    /// A force's part in one fight.
    Role { Attacker, Defender }
    /// A value for the attacker and one for the defender.
    #[schemars(rename = "ByRole_of_{T}")]
    ByRole { attacker, defender }
}
