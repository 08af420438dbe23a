//! Writes version 2 rule files at random, with every kind of statement and formula.

use lanista::dice::{Dice, Seeded};

const NOTATION: [&str; 12] = [
    "3d2kh2",
    "2d3kl",
    "3d2dl1",
    "3d3dh2",
    "min(4, d3!)",
    "min(5, 2d2!!kh1)",
    "d3ro1",
    "d4rr>=3",
    "3d3cs>=2",
    "2dF",
    "(d% > 50)",
    "2d3ro<=2!cs=3",
];

const MOVES: [&str; 3] = ["hit", "aim", "mend"];

struct Author {
    dice: Seeded,
    alternates: bool,
    lets: Vec<String>,
    names_used: usize,
    /// Whether it also writes dice notation, calls, `repeat` and `again`.
    is_fluent: bool,
}

impl Author {
    fn below(&mut self, count: usize) -> usize {
        (self.dice.draw() * count as f64) as usize
    }

    fn one_of<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.below(words.len())]
    }

    fn number(&mut self, depth: u32, rolls: bool) -> String {
        let reads = ["1", "2", "0.5", "my.hp", "their.hp", "my.power", "their.poise", "tide", "full(my.hp)"];
        let inner = |author: &mut Self| author.number(depth.saturating_sub(1), rolls);
        if self.is_fluent && self.below(3) == 0 {
            return match self.below(if depth == 0 { 2 } else { 7 }) {
                0 | 1 if rolls => self.one_of(&NOTATION).to_owned(),
                2 if rolls => format!("(clamp({}, 0, 3))d3kh(min(2, {}))", inner(self), inner(self)),
                3 => format!("round({} / 2)", inner(self)),
                4 => format!("clamp({}, 0, 2)", inner(self)),
                5 => format!("gap({}, {})", inner(self), inner(self)),
                _ => "gap(my.power, 1)".to_owned(),
            };
        }
        match self.below(if depth == 0 { 4 } else { 11 }) {
            0 if rolls => self.one_of(&["d2", "d3", "2d2"]).to_owned(),
            1 if !self.lets.is_empty() => self.lets[self.lets.len() - 1].clone(),
            4 => format!("({} {} {})", inner(self), self.one_of(&["+", "-", "*"]), inner(self)),
            5 => format!("({} {})", inner(self), self.one_of(&["/ 2", "% 3", "% -2"])),
            6 => format!("{}({}, {})", self.one_of(&["min", "max"]), inner(self), inner(self)),
            7 => format!("{}({})", self.one_of(&["abs", "floor", "ceil"]), inner(self)),
            8 => format!("chart[{}]", inner(self)),
            9 => format!("({} if {} else {})", inner(self), self.test(depth - 1, rolls), inner(self)),
            10 if rolls => format!("sum(min(2, {}), d(min(3, {})))", inner(self), inner(self)),
            _ => self.one_of(&reads).to_owned(),
        }
    }

    fn test(&mut self, depth: u32, rolls: bool) -> String {
        match self.below(8) {
            0 if rolls => format!("chance({})", self.one_of(&["1/3", "my.hp / 4"])),
            1 => format!("their.last in ({}, none)", self.one_of(&MOVES)),
            2 if depth > 0 => {
                format!("({} {} not {})", self.test(0, rolls), self.one_of(&["and", "or"]), self.test(0, rolls))
            }
            kind => {
                let left =
                    if kind < 5 { self.one_of(&["my.hp", "their.hp"]).to_owned() } else { self.number(depth, rolls) };
                format!("{left} {} {}", self.one_of(&["<", "<=", ">", ">=", "==", "!="]), self.number(depth, rolls))
            }
        }
    }

    fn block(&mut self, level: usize, statements: usize) -> String {
        let (outer_lets, indent, mut lines) = (self.lets.len(), "    ".repeat(level), String::new());
        let changes = ["their.hp -=", "my.hp -=", "my.hp +=", "their.hp =", "my.poise +=", "tide -=", "my.power +="];
        for _ in 0..statements {
            let statement = match self.below(if self.is_fluent { 16 } else { 10 }) {
                10 | 11 if level < 2 => {
                    format!("repeat min(3, {}):\n{}", self.number(1, true), self.block(level + 1, 1))
                }
                12 => format!("jab({})\n", self.number(1, true)),
                13 | 14 if self.alternates => format!("if chance(1/2) and {}: again\n", self.test(0, true)),
                15 => {
                    let (name, dice) =
                        (format!("row{}", self.names_used), self.one_of(&["3d3", "(my.power)d4", "3d3kl2", "2d3ro1"]));
                    self.names_used += 1;
                    let place = self.one_of(&["1", "2", "my.power"]);
                    self.lets.push(format!("{name}[{place}]"));
                    format!("let {name} = sorted({dice})\n{indent}their.hp -= {name}[1] - {name}[3] > 1\n")
                }
                0 => {
                    let (name, value) = (format!("kept{}", self.names_used), self.number(1, true));
                    self.names_used += 1;
                    self.lets.push(name.clone());
                    format!("let {name} = {value}\n")
                }
                1 if level < 2 && !self.alternates => {
                    format!("if their.move == {}:\n{}", self.one_of(&MOVES), self.block(level + 1, 1))
                }
                2 | 3 if level < 2 => {
                    let (test, then) = (self.test(1, true), self.block(level + 1, 2));
                    format!("if {test}:\n{then}{indent}else:\n{}", self.block(level + 1, 1))
                }
                4 if level > 0 => format!("end {}\n", self.one_of(&["win", "loss", "draw", "escape"])),
                _ => format!("{} {}\n", self.one_of(&changes), self.number(1, true)),
            };
            lines += &format!("{indent}{statement}");
        }
        self.lets.truncate(outer_lets);
        lines
    }

    fn habit(&mut self) -> String {
        let (test, weight) = (self.test(1, true), self.number(1, false));
        format!("if {test}: play {}({weight}), hit", self.one_of(&MOVES[1..]))
    }
}

/// The same with longer lives and wider dice, so that its turns are solved in several steps.
pub fn wide_rule_file(seed: u64) -> String {
    let file = rule_file(seed)
        .replace("hit.does = '''\ntheir.hp -= d3\n", "hit.does = '''\ntheir.hp -= d10 - 1\nmy.hp += d10 - 8\n");
    file.replace("you = { hp = ", "you = { hp = 1").replace("foe = { hp = ", "foe = { hp = 1")
}

/// Rules with the habits `his` and `mine`, and perhaps no turn limit.
pub fn rule_file(seed: u64) -> String {
    written_by(Author { dice: Seeded::new(seed), alternates: false, lets: Vec::new(), names_used: 0, is_fluent: false })
}

/// The same with dice notation, functions, `repeat`, `again`, `uses`, `win_worth`, defaults and fighters' own moves.
pub fn fluent_rule_file(seed: u64) -> String {
    let file = written_by(Author {
        dice: Seeded::new(seed),
        alternates: false,
        lets: Vec::new(),
        names_used: 0,
        is_fluent: true,
    });
    let worth =
        ["my.hp / full(my.hp)", "clamp((1 + tide + my.poise) / 3, 0, 1)", "1 if my.last == hit else 0.5", "false"]
            [seed as usize / 2 % 4];
    let worth =
        if seed.is_multiple_of(7) { "'1 / turn'".to_owned() } else { format!("'{worth}'").replace("'false'", "false") };
    let file =
        file.replace("escape_worth", &format!("win_worth = {worth}, escape_worth")).replace(", power = 2 }", " }");
    file.replace("foe = { hp", "foe = 'brute'\nfighters.brute = { moves = ['hit', 'mend'], hp")
        + "defaults.power = 2
        moves.mend.uses = 2
        functions.gap = { takes = ['a', 'b'], gives = 'abs(a - b)' }
        functions.jab = { takes = ['force'], does = 'if gap(force, 1) >= 1: their.hp -= d2' }\n"
}

fn written_by(mut author: Author) -> String {
    let turns = author.one_of(&["together", "in-order", "alternate"]);
    author.alternates = turns == "alternate";
    let lives = [3 + author.below(4), 3 + author.below(4)];
    let first = author.one_of(&["you", "foe", "my.hp", "d2 + my.power"]);
    let (limit, tiring) = match author.below(3) {
        0 => ("6", "if turn > 3: my.hp -= 1"),
        1 => ("8", ""),
        _ => ("'none'", ""),
    };
    let [clash, upkeep] = [(); 2].map(|()| author.below(3) / 2).map(|statements| author.block(0, statements));
    let [hit, aim, mend] = [1, 2, 2].map(|statements| author.block(0, statements));
    let (when, side) = (author.test(1, false), author.one_of(&["both", "you", "foe"]));
    format!(
        "version = 2
        attributes = ['hp', 'power']
        life = 'hp'
        you = {{ hp = {}, power = 2 }}
        foe = {{ hp = {}, power = 'd2', habit = 'his' }}
        counters.poise.most = 1
        shared.tide = {{ least = -1, most = 1 }}
        tables.chart = [1, 0, 2]
        bout = {{ turns = '{turns}', first = '{first}', turn_limit = {limit}, escape_worth = 0.25 }}
        recovery.does = 'my.hp += d2'
        rewards.grow.does = 'full(my.hp) += 1'
        rewards.mend = {{ when = 'my.power < 2', does = 'my.power += 1' }}
        habits = {{ his = '{}', mine = '{}' }}
        moves.hit.does = '''\ntheir.hp -= d3\n{hit}'''
        moves.aim.when = '{when}'
        moves.aim.does = '''\nmy.power -= 1\n{aim}'''
        moves.mend.side = '{side}'
        moves.mend.does = '''\n{mend}'''\n",
        lives[0],
        lives[1],
        author.habit(),
        author.habit(),
    )
    .replace("escape_worth", &format!("clash = '''\n{clash}''', upkeep = '''\n{upkeep}{tiring}''', escape_worth"))
}
