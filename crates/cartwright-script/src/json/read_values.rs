//! Reads values, places and conditions.

use super::node::{Data, Fields, Node, Read};
use super::read_scripts::{Reader, unknown};
use super::words::*;
use crate::Buttons;
use crate::model::*;

impl Reader {
    pub fn need(&self, fields: Fields, key: &str) -> Read<Value> {
        self.value(fields.need(key)?)
    }

    pub fn value_or(&self, fields: Fields, key: &str, default: i32) -> Read<Value> {
        fields
            .get(key)
            .map_or(Ok(Value::Int(default)), |node| self.value(node))
    }

    pub fn pair(&self, node: &Node) -> Read<[Value; 2]> {
        node.pair(|node| self.value(node))
    }

    fn boxed(&self, node: &Node) -> Read<Box<Value>> {
        self.value(node).map(Box::new)
    }

    pub fn value(&self, node: &Node) -> Read<Value> {
        self.nested(node, || match node.data {
            Data::Integer(_) | Data::OtherNumber(_) => node.integer().map(Value::Int),
            _ => self.expression(node),
        })
    }

    fn expression(&self, node: &Node) -> Read<Value> {
        Ok(match node.tagged("a value")? {
            ("frame", None) => Value::Frame,
            ("nobody", None) => Value::Nobody,
            ("me", None) => Value::Me,
            ("candidate", None) => Value::Candidate,
            (digits, None) if digits.trim().parse::<f64>().is_ok() => {
                return Err(node.expected("a number without quotes"));
            }
            ("state", Some(body)) => Value::State(body.string()?),
            ("arg", Some(body)) => Value::Arg(body.string()?),
            ("random", Some(body)) => Value::Random(self.boxed(body)?),
            ("abs", Some(body)) => Value::Abs(self.boxed(body)?),
            ("angle_to", Some(body)) => Value::AngleTo(self.boxed(body)?),
            ("direction", Some(body)) => Value::Direction(self.cell(body)?),
            ("table", Some(body)) => {
                let fields = body.fields(&["table", "index"])?;
                Value::Table {
                    table: fields.need("table")?.string()?,
                    index: self.boxed(fields.need("index")?)?,
                }
            }
            ("choose", Some(body)) => {
                let fields = body.fields(&["cond", "then", "else"])?;
                Value::Choose {
                    cond: Box::new(self.cond(fields.need("cond")?)?),
                    then: self.boxed(fields.need("then")?)?,
                    otherwise: self.boxed(fields.need("else")?)?,
                }
            }
            ("count", Some(body)) => {
                Value::Count(self.search(body.fields(&["kind", "within", "where"])?)?)
            }
            ("best", Some(body)) => {
                let fields = body.fields(&["kind", "within", "where", "by"])?;
                Value::Best {
                    search: self.search(fields)?,
                    by: self.rank(fields.need("by")?)?,
                }
            }
            (name, body) => match (meaning(&OPERATORS, name), body) {
                (Some(operator), Some(body)) => {
                    let [left, right] = body.pair(|node| self.boxed(node))?;
                    Value::Binary(operator, left, right)
                }
                _ => Value::Read(self.place(node, &VALUES)?),
            },
        })
    }

    /// `vocabulary` is all that could have stood here.
    pub fn place(&self, node: &Node, vocabulary: &Vocabulary) -> Read<Place> {
        Ok(match node.tagged("a place")? {
            ("var", Some(body)) => Place::Var(body.string()?),
            ("cell", Some(body)) => Place::Cell(self.cell(body)?),
            ("of", Some(body)) => {
                let [object, member] = body.items()?;
                Place::Of(self.boxed(object)?, field(member, &FIELDS)?)
            }
            ("item", Some(body)) => {
                let fields = body.fields(&["array", "index"])?;
                Place::Item {
                    array: fields.need("array")?.string()?,
                    index: self.boxed(fields.need("index")?)?,
                }
            }
            _ => Place::Own(field(node, vocabulary)?),
        })
    }

    fn cell(&self, node: &Node) -> Read<Cell> {
        let fields = node.fields(&["grid", "at"])?;
        Ok(Cell {
            grid: fields.need("grid")?.string()?,
            at: Box::new(self.pair(fields.need("at")?)?),
        })
    }

    pub fn search(&self, fields: Fields) -> Read<Search> {
        Ok(Search {
            kind: fields.need("kind")?.string()?,
            within: fields.optional("within", |node| self.boxed(node))?,
            filter: fields.optional("where", |node| self.cond(node).map(Box::new))?,
        })
    }

    fn rank(&self, node: &Node) -> Read<Rank> {
        match node.tagged("a rank")? {
            ("nearest", None) => Ok(Rank::Nearest),
            ("farthest", None) => Ok(Rank::Farthest),
            ("highest", Some(body)) => self.boxed(body).map(Rank::Highest),
            ("lowest", Some(body)) => self.boxed(body).map(Rank::Lowest),
            (name, _) => Err(unknown(node, name, &RANKS)),
        }
    }

    pub fn cond(&self, node: &Node) -> Read<Cond> {
        self.nested(node, || {
            Ok(match node.tagged("a condition")? {
                ("collided", None) => Cond::Collided,
                ("all", Some(body)) => Cond::All(body.list(|node| self.cond(node))?),
                ("any", Some(body)) => Cond::Any(body.list(|node| self.cond(node))?),
                ("not", Some(body)) => Cond::Not(Box::new(self.cond(body)?)),
                ("exists", Some(body)) => Cond::Exists(self.value(body)?),
                ("reached", Some(body)) => Cond::Reached(self.cell(body)?),
                ("near", Some(body)) => {
                    let fields = body.fields(&["target", "radius"])?;
                    Cond::Near {
                        target: self.need(fields, "target")?,
                        radius: self.need(fields, "radius")?,
                    }
                }
                (name, body) => {
                    match (meaning(&COMPARISONS, name), meaning(&PRESSES, name), body) {
                        (Some(comparison), _, Some(body)) => {
                            let [left, right] = self.pair(body)?;
                            Cond::Compare(comparison, left, right)
                        }
                        (_, Some(how), Some(body)) => input(how, body)?,
                        _ => return Err(unknown(node, name, &CONDITIONS)),
                    }
                }
            })
        })
    }
}

fn field(node: &Node, vocabulary: &Vocabulary) -> Read<Field> {
    match node.tagged("an object field")? {
        ("x", None) => Ok(Field::X),
        ("y", None) => Ok(Field::Y),
        ("attr", Some(body)) => body.string().map(Field::Attr),
        (name, _) => Err(unknown(node, name, vocabulary)),
    }
}

fn input(how: Press, body: &Node) -> Read<Cond> {
    let fields = body.fields(&["buttons", "pad"])?;
    let buttons = fields
        .need("buttons")?
        .list(|node| node.word("button", &Buttons::NAMED))?;
    Ok(Cond::Input {
        how,
        pad: fields.optional("pad", Node::integer)?.unwrap_or(1),
        buttons: buttons
            .into_iter()
            .fold(Buttons::NONE, |all, button| all | button),
    })
}
