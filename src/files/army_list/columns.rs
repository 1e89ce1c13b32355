//! Rows under a header, which says what each cell is.

use super::bullets::without_bullet;
use super::strength::Strength;
use super::vocabulary::{Echelon, Words};
use super::{Entry, RowKind};
use crate::files::sheet::Record;
use crate::model::army::{Arm, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Column {
    Name,
    Arm,
    Men,
    /// The men of one arm, in a list that has a column for each.
    MenOf(Arm),
    Guns,
    Figures,
    Brigade,
    Division,
    Quality,
    /// Known, and of no use here.
    Other,
    Unknown,
}

/// A cell is the first of these that it has a word of.
const HEADINGS: [(&str, Column); 14] = [
    (
        "commander*,commandant,general*,leader,note*,remark*,comment*,nation*,country,side,location,date,points,pts,cost,id,officers,killed,wounded,\
      losses,casualties,sick,bns,battalions,squadrons,sqns,companies,calibre,caliber",
        Column::Other,
    ),
    ("figure*,figs,bases,stands", Column::Figures),
    ("gun,guns,cannon*,canons,canones,pieces,piezas,geschutze", Column::Guns),
    (
        "men,strength,str,complement,effective*,effectif*,efectivos,size,all ranks,rank and file,present,starke,hommes,hombres,fuerza,mann,manpower,soldiers,bayonets",
        Column::Men,
    ),
    ("type,arm,arme,arma,branch,kind,tipo,typ,waffe*,category,service", Column::Arm),
    ("quality,grade,class,morale,rating,experience,qualite,calidad,status", Column::Quality),
    ("brigade,brigada,bde,parent", Column::Brigade),
    ("division,div,corps,command,column,group,wing", Column::Division),
    (
        "name,unit,units,regiment*,battalion,title,nom,unite*,einheit,unidad*,nombre,designation,description",
        Column::Name,
    ),
    ("formation", Column::Division),
    ("infantry,foot", Column::MenOf(Arm::Infantry)),
    ("cavalry,horse,sabres", Column::MenOf(Arm::Cavalry)),
    ("artillery,gunners", Column::MenOf(Arm::Artillery)),
    ("total,number,numbers,troops,count", Column::Men),
];

/// Nothing, if no row is a header.
pub(super) fn read(records: &[Record]) -> Option<Vec<Entry>> {
    let start = records.iter().position(|record| header(record).is_some())?;
    let (mut columns, mut brigade) = (Vec::new(), None);
    let entries = records.iter().enumerate().filter_map(|(index, record)| {
        let cells: Vec<_> = record
            .cells
            .iter()
            .map(String::as_str)
            .filter(|cell| cell.chars().any(char::is_alphanumeric))
            .collect();
        let mut entry = Entry { line: record.line, text: cells.join(" · "), ..Entry::default() };
        if let Some(found) = header(record).filter(|_| !is_a_bare_unit(record, &columns)) {
            (columns, entry.kind) = (found, Some(RowKind::Header));
        } else if index < start {
            entry.take_name(cells.first()?);
            let heads_the_table =
                index + 1 == start && Words::of(&entry.name).echelon() >= Some(Echelon::Division);
            let is_repeated = || records[start + 1..].iter().any(|record| header(record).is_some());
            entry.kind = Some(if heads_the_table && is_repeated() {
                RowKind::Heading
            } else {
                RowKind::Title
            });
        } else {
            cells.first()?;
            entry.fill(record, &columns, &mut brigade);
        }
        Some(entry)
    });
    Some(entries.collect())
}

/// A battery called "Guns", with no strength, would pass for another header.
fn is_a_bare_unit(record: &Record, columns: &[Column]) -> bool {
    let under = |wanted| columns.iter().position(|&it| it == wanted).map(|at| record.cell(at));
    under(Column::Men) == Some("")
        && under(Column::Arm).is_some_and(|cell| Words::of(cell).stated_arm().is_some())
}

pub(super) fn is_a_header<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    header(&Record {
        line: 0,
        cells: cells.map(str::to_owned).filter(|cell| !cell.trim().is_empty()).collect(),
    })
    .is_some()
}

fn column(cell: &str) -> Column {
    let words = Words::of(cell);
    let is_a_label =
        words.count() <= 4 && !cell.starts_with(|letter: char| letter.is_ascii_digit());
    HEADINGS
        .iter()
        .find(|(list, _)| is_a_label && words.has(list))
        .map_or(Column::Unknown, |heading| heading.1)
}

fn header(record: &Record) -> Option<Vec<Column>> {
    let mut columns: Vec<_> = record.cells.iter().map(|cell| column(cell)).collect();
    // A unit can be called "Foot Regiment", but only a header has a cell that is just "Name" or "Men".
    let is_plain = |(cell, column): (&String, &Column)| {
        matches!(column, Column::Name | Column::Men | Column::Guns | Column::Arm | Column::Brigade)
            && Words::of(cell).is_only(&[
                HEADINGS[3].0,
                HEADINGS[4].0,
                "name,unit,units,regiment,brigade,nom,unite,einheit,unidad,guns,number,of,no,total",
            ])
    };
    let known = columns.iter().filter(|&&column| column != Column::Unknown).count();
    let has_a_number = record.cells.iter().any(|cell| Strength::read(cell).is_some());
    let is_lone =
        record.cells.len() == 1 && Words::of(&record.cells[0]).is_only(&["name,unit,units"]);
    if has_a_number || (known < 2 && !is_lone) || !record.cells.iter().zip(&columns).any(is_plain) {
        return None;
    }
    let place = |columns: &[Column], wanted| columns.iter().position(|&column| column == wanted);
    if place(&columns, Column::Name).is_none() {
        let troops =
            record.cells.iter().position(|cell| Words::of(cell).is_only(&["troops,formation"]));
        let unknown = (0..columns.len()).find(|&index| {
            columns[index] == Column::Unknown && !Words::of(record.cell(index)).has("no,nr")
        });
        let name = troops
            .or(unknown)
            .or(place(&columns, Column::Division))
            .or(place(&columns, Column::Brigade))
            .or(place(&columns, Column::Arm))?;
        columns[name] = Column::Name;
    }
    if let (None, Some(division)) = (
        place(&columns, Column::Brigade),
        columns.iter().rposition(|&column| column == Column::Division),
    ) {
        columns[division] = Column::Brigade;
    }
    // Of several columns of men, "Men" or "Strength" is believed before "Number", and one by arm before a total.
    let by_arm =
        columns.iter().any(|column| matches!(column, Column::MenOf(Arm::Infantry | Arm::Cavalry)));
    let men = (0..columns.len()).filter(|&index| columns[index] == Column::Men);
    let best = men
        .clone()
        .min_by_key(|&index| !Words::of(record.cell(index)).has(HEADINGS[3].0))
        .filter(|_| !by_arm);
    men.filter(|&index| Some(index) != best)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|index| columns[index] = Column::Other);
    Some(columns)
}

impl Entry {
    /// A blank in the brigade column means the same as `above`.
    fn fill(&mut self, record: &Record, columns: &[Column], above: &mut Option<Option<String>>) {
        let mut name = Vec::new();
        for (cell, &column) in record.cells.iter().zip(columns).filter(|(cell, _)| !cell.is_empty())
        {
            let words = Words::of(cell);
            let is_nothing = words.count() == 0 || words.is_only(&["none,nil,n,a,na,unknown"]);
            match column {
                Column::Name => name.push(cell.as_str()),
                Column::Brigade
                    if words.is_a_total()
                        && record
                            .cells
                            .iter()
                            .zip(columns)
                            .all(|(cell, &column)| column != Column::Name || cell.is_empty()) =>
                {
                    name.push(cell)
                }
                Column::Brigade => {
                    *above =
                        Some((words.count() > 0 && !words.is_only(&["none"])).then(|| cell.clone()))
                }
                Column::Arm if words.count() > 0 => match words.stated_arm() {
                    None => self.strength.doubts.push(format!(
                        "\"{cell}\" is not an arm, so the arm is guessed from the name."
                    )),
                    arm => self.arm = arm,
                },
                _ if is_nothing => {}
                Column::Quality => self.quality = words.quality(),
                Column::Men | Column::MenOf(_) | Column::Guns => {
                    self.take_number(cell, column, columns.contains(&Column::Guns))
                }
                Column::Figures if !columns.contains(&Column::Men) => self.strength.doubts.push(
                    format!("{cell} is in figures, and not men, so no strength is taken from it."),
                ),
                _ => {}
            }
        }
        if record
            .cells
            .iter()
            .skip(columns.len())
            .any(|cell| cell.chars().any(|letter| letter.is_ascii_digit()))
        {
            self.strength.doubts.push("It has more cells than the header. A number such as 1,450 needs quotes round it here.".into());
        }
        self.brigade = above.clone();
        // A heading often stands in the first column, whatever that column is for.
        let stray = record.cells.iter().zip(columns).find(|(cell, column)| {
            **column != Column::Brigade
                && cell.chars().any(char::is_alphabetic)
                && Strength::read(cell).is_none()
        });
        let name = match (&name[..], stray) {
            ([], Some((cell, _))) => {
                (self.arm, self.strength.doubts) = (None, Vec::new());
                cell.clone()
            }
            _ => name.join(" "),
        };
        if self.arm.is_some() {
            self.name = name;
        } else {
            let (name, is_bulleted) = without_bullet(&name);
            self.depth = usize::from(is_bulleted);
            match self.strength.is_given() {
                true => self.name = name.trim_end_matches(':').to_owned(),
                false => self.take_name(name),
            }
        }
    }

    fn take_number(&mut self, cell: &str, column: Column, has_guns_column: bool) {
        let Some(mut found) = Strength::read(cell) else {
            return self
                .strength
                .doubts
                .push(format!("\"{cell}\" is not a strength, so none is taken from it."));
        };
        let bare = found.bare.iter().copied().reduce(u32::saturating_add);
        match column {
            Column::Guns => {
                (found.guns, found.bare) =
                    (found.guns.or(bare).filter(|&guns| guns > 0), Vec::new())
            }
            Column::MenOf(_) if bare == Some(0) => return,
            Column::MenOf(arm) => {
                // Several arms in one row make it a total.
                self.arm = (!self.strength.is_given()).then_some((arm, Style::Line));
                if arm != Arm::Artillery || has_guns_column {
                    (found.men, found.bare) = (found.men.or(bare), Vec::new());
                }
            }
            _ if has_guns_column => (found.men, found.bare) = (found.men.or(bare), Vec::new()),
            _ => {}
        }
        self.strength.merge(found);
    }
}
