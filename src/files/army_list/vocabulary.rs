//! The words that army lists use, in the languages that wargamers meet.
//!
//! Each list is of plain lower-case words or phrases. A `*` at either end matches any letters there.

use crate::model::army::{Arm, Quality, Style};

const ARTILLERY: &str = "batter*,bateria*,*batterie,bty,artil*,*artillerie,arty,art,guns,gun,gunners,rha,ra,rfa,rocket*,howitzer*,*pdr,*pdrs,pounder*,cannon*";
const CAVALRY: &str = "cav,caval*,caball*,kavall*,horse,horsemen,*hussar*,*husar*,*huszar*,dragoon*,dragon,dragons,dragones,dragoes,dragoni,*dragoner*,\
    cuirass*,*kurass*,corac*,lancer*,lancier*,*uhlan*,ulan*,chevau*,cheval,caballo,cavalo,cossack*,cosaque*,kosak*,carabinier*,carabinero*,life guard*,\
    mameluk*,mamluk*,yeomanry,greys,garde du corps,gardes du corps,gendarme*,eclaireur*,sqn*,squadron*,escadron*,mounted";
const INFANTRY: &str = "inf,*infant*,foot,line,ligne,linea,legere,leger,bn,bns,btn,batt,battalion*,bataillon*,batallon*,rifle*,*fusil*,*grenadier*,granadero*,\
    highlander*,cacador*,cazador*,*jager*,*jaeger*,tirador*,tirailleur*,voltigeur*,musket*,militia,milic*,*landwehr*,marine*,demi brigade,sapper*,grenz*,pied,dismounted";
/// They say that something is a unit, but not of which arm.
const UNITS: &str = "*regiment*,regt,rgt,rgto,guards,garde,guardia*,legion,volunteer*,voluntario*,company,companies,coy,chasseur*,rangers,troop,engineer*,detachment*";
const LIGHT: &str = "light,lt,legere,leger,ligero*,ligera*,rifle*,cacador*,cazador*,*jager*,*jaeger*,tirador*,tirailleur*,voltigeur*,skirmish*,\
    *hussar*,*husar*,chasseur*,chevau*,cossack*,cosaque*";
const LANCERS: &str = "lancer*,lancier*,*uhlan*,ulan*";
const HORSED: &str = "horse,cheval,caballo,rha,reitende,flying";
const HEAVY: &str = "heavy,12pdr,12pdrs,12 pdr,12 pdrs,12 pounder*,position";
const VETERAN: &str = "veteran*,elite,guard,guards,crack,vet";
const RAW: &str = "raw,green,poor,conscript*,recruit*,levy,militia,untrained,inexperienced";
const TRAINED: &str = "trained,regular*,average,line,normal,standard,seasoned,ordinary";
const TOTALS: &str =
    "total,totals,totale,totaux,subtotal*,sum,summe,gesamt*,insgesamt,altogether,in all,aggregate";
const RANKS: &str = "gen,general,genl,col,colonel,lt,lieut,lieutenant,maj,major,capt,captain,brig,brigadier,marshal,marechal,gdb,gdd,oberst,\
    sir,lord,cdr,commander,commanding,commanded,under,c in c,cinc,co,oc";
const TITLES: &str = "order of battle,orders of battle,ordre de bataille,orden de batalla,oob,orbat,army list,list,roster,return,campaign,battle,forces,report,export*,scenario";
const NOTES: &str = "note,notes,nb,n b,source,sources,see,page";
const MONTHS: &str = "january,february,march,april,may,june,july,august,september,october,november,december,\
    jan,feb,mar,apr,jun,jul,aug,sep,sept,oct,nov,dec,spring,summer,autumn,winter";
/// Units whose names sound like formations.
const FALSE_FORMATIONS: &str = "demi brigade,rifle brigade,naval brigade,camel corps,garde du corps,gardes du corps,free corps,staff corps,corps of";

/// From the largest. A heading closes every open heading of its own size or less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Echelon {
    Army,
    Corps,
    Division,
    Brigade,
}

/// Some text as plain lower-case words.
#[derive(Clone, Debug)]
pub(super) struct Words(Vec<String>);

impl Words {
    pub fn of(text: &str) -> Self {
        let plain = deunicode::deunicode(text).to_lowercase();
        let words = plain
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        Self(words.map(str::to_owned).collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn has(&self, list: &str) -> bool {
        (0..self.0.len()).any(|start| self.has_at(start, list))
    }

    pub fn starts_with(&self, list: &str) -> bool {
        self.has_at(0, list)
    }

    /// Whether it has nothing but words of these lists.
    pub fn is_only(&self, lists: &[&str]) -> bool {
        !self.0.is_empty()
            && (0..self.0.len()).all(|index| lists.iter().any(|list| self.has_at(index, list)))
    }

    fn has_at(&self, start: usize, list: &str) -> bool {
        let fits = |pattern: &str, word: &str| match (
            pattern.strip_prefix('*'),
            pattern.strip_suffix('*'),
        ) {
            (Some(_), Some(_)) => word.contains(pattern.trim_matches('*')),
            (Some(ending), None) => word.ends_with(ending),
            (None, Some(beginning)) => word.starts_with(beginning),
            (None, None) => word == pattern,
        };
        list.split(',').any(|phrase| {
            (start..)
                .zip(phrase.split(' '))
                .all(|(index, pattern)| self.0.get(index).is_some_and(|word| fits(pattern, word)))
        })
    }

    /// The arm that a unit's name points to.
    pub fn arm(&self) -> Option<Arm> {
        let on_foot = self.has("pied,dismounted,foot dragoon*,infantry,rifle*")
            || (self.has("bn,battalion*,bataillon*") && !self.has("horse"));
        [
            (self.has(ARTILLERY), Arm::Artillery),
            (self.has(CAVALRY) && !on_foot, Arm::Cavalry),
            (self.has(INFANTRY), Arm::Infantry),
        ]
        .into_iter()
        .find_map(|(is_so, arm)| is_so.then_some(arm))
    }

    pub fn style(&self, arm: Arm) -> Style {
        match arm {
            Arm::Artillery if self.has(HORSED) => Style::Horse,
            Arm::Artillery if self.has(HEAVY) => Style::Heavy,
            Arm::Cavalry if self.has(LANCERS) => Style::Lancers,
            Arm::Infantry | Arm::Cavalry if self.has(LIGHT) => Style::Light,
            _ => Style::Line,
        }
    }

    /// The arm in a cell that is there to give one, where a letter or two will do.
    pub fn stated_arm(&self) -> Option<(Arm, Style)> {
        Some(match &self.0.join(" ")[..] {
            "i" | "in" | "l" => (Arm::Infantry, Style::Line),
            "li" | "light" | "skirmishers" => (Arm::Infantry, Style::Light),
            "c" | "hc" | "mc" | "cv" => (Arm::Cavalry, Style::Line),
            "lc" => (Arm::Cavalry, Style::Light),
            "a" | "fa" => (Arm::Artillery, Style::Line),
            "ha" => (Arm::Artillery, Style::Horse),
            "boats" => (Arm::Boats, Style::Line),
            _ => self.arm().map(|arm| (arm, self.style(arm)))?,
        })
    }

    /// Whether it names an arm and nothing else, as "Light Cavalry" does.
    pub fn is_an_arm(&self) -> bool {
        let arms = "inf,infant*,cav,caval*,caball*,kavall*,art,arty,artil*";
        self.has(arms) && self.is_only(&[arms, "light,heavy,medium,line,foot,horse,field,the"])
    }

    pub fn quality(&self) -> Option<Quality> {
        [(VETERAN, Quality::Veteran), (RAW, Quality::Raw), (TRAINED, Quality::Trained)]
            .into_iter()
            .find_map(|(list, quality)| self.has(list).then_some(quality))
    }

    /// In running text, "militia" and "guard" are more often part of a name.
    pub fn is_a_quality(&self) -> bool {
        self.is_only(&[
            "veteran*,elite,crack,raw,green,poor,conscript*,trained,regular*,average,seasoned",
        ])
    }

    pub fn sounds_like_a_unit(&self) -> bool {
        self.arm().is_some() || self.has(UNITS) || self.has(FALSE_FORMATIONS)
    }

    /// The formation that it surely names.
    pub fn echelon(&self) -> Option<Echelon> {
        let echelons = [
            ("*brigade,brigada,brigata,bde", Echelon::Brigade),
            ("*division,divisione,divisao,div", Echelon::Division),
            ("*korps,corps,cuerpo,wing,aile", Echelon::Corps),
            ("army,armee,ejercito,exercito,armata", Echelon::Army),
        ];
        // "Reserve Division artillery" and "II Corps cavalry" may well be units.
        let ends_as_a_unit =
            self.0.last().is_some_and(|last| Self(vec![last.clone()]).arm().is_some());
        let is_sure = !self.has(FALSE_FORMATIONS) && !self.has("freikorps") && !ends_as_a_unit;
        echelons
            .into_iter()
            .find_map(|(list, echelon)| (is_sure && self.has(list)).then_some(echelon))
    }

    /// Whether it might name a formation, as "Reserve" and "Cavalry" might.
    pub fn may_be_a_formation(&self) -> bool {
        let groups = "reserve*,reserva,divisional,attached,unattached,unbrigaded,vanguard*,rearguard,advance guard,advanced guard,rear guard,\
            avant garde,column,garrison,centre,center,flank,force,park,*brigade,*division,corps";
        self.is_an_arm()
            || (self.has(groups) && !self.has("batter*,*regiment*,bn,battalion*,demi brigade"))
    }

    pub fn is_a_total(&self) -> bool {
        self.has(TOTALS)
    }

    pub fn is_a_commander(&self) -> bool {
        self.starts_with(RANKS) && !self.sounds_like_a_unit() && self.echelon().is_none()
    }

    pub fn is_a_title(&self) -> bool {
        self.has(TITLES) || self.has(MONTHS)
    }

    pub fn is_a_note(&self) -> bool {
        self.starts_with(NOTES)
    }

    /// Whether a number that came next would be part of a name or a date.
    pub fn awaits_a_number(&self) -> bool {
        let last = self.0.len().saturating_sub(1);
        self.has_at(last, "no,nr,n,ndeg,num,number,ir,of,vol,p") || self.has_at(last, MONTHS)
    }
}
