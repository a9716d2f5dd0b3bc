//! Reads the JSON of a map, tileset or template into the elements that its XML would have.

use std::rc::Rc;

use cartwheel_core::Fault;

use super::budget::Budget;
use super::element::{DEPTH_LIMIT, Element};
use super::json_value::{Fields, Json};

/// The root element of the file at `path`, which holds `text`. Old files do not say what kind they
/// are, and are taken to be the `expected` one.
pub fn parse(
    path: &str,
    text: &str,
    expected: &str,
    budget: &mut Budget,
) -> Result<Element, Fault> {
    let fields = Json { text, file: path, line: 1 }.fields()?;
    if !fields.contains_key("tilewidth") && !fields.contains_key("object") {
        return Err(Fault::in_file(path, "it is JSON, but not a Tiled file"));
    }
    let kind = scalar(&fields, "type")?.unwrap_or(expected.into());
    Reader { file: path.into(), budget }.build(&kind, 1, &fields, 0)
}

fn scalar(fields: &Fields, key: &str) -> Result<Option<String>, Fault> {
    fields.get(key).map(|json| json.scalar()).transpose()
}

fn inner_fields<'a>(fields: &Fields<'a>, key: &str) -> Result<Fields<'a>, Fault> {
    fields.get(key).map_or(Ok(Fields::new()), |json| json.fields())
}

/// Makes a field an attribute, if there is one.
fn copy(fields: &Fields, key: &str, to: &mut Element, name: &str) -> Result<(), Fault> {
    scalar(fields, key)?.map_or(Ok(()), |value| to.add_attribute(name, value))
}

/// Cells are a string of base64, or a list, which between its brackets is CSV.
fn cells(json: Json) -> Result<String, Fault> {
    match json.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(list) => Ok(list.to_owned()),
        None => json.scalar(),
    }
}

fn points(list: Json) -> Result<String, Fault> {
    let mut points = String::new();
    for (_, point) in list.members()? {
        let point = point.fields()?;
        let [x, y] = ["x", "y"].map(|axis| point.get(axis).map_or("0", |json| json.text));
        points += &format!("{x},{y} ");
    }
    Ok(points)
}

struct Reader<'a> {
    file: Rc<str>,
    budget: &'a mut Budget,
}

impl Reader<'_> {
    fn element(&mut self, name: &str, json: Json, depth: usize) -> Result<Element, Fault> {
        let fields = json.fields()?;
        // Only the type tells one kind of layer from another.
        let kind = scalar(&fields, "type")?.filter(|kind| name == "layer" && kind != "tilelayer");
        self.build(kind.as_deref().unwrap_or(name), json.line, &fields, depth)
    }

    fn build(
        &mut self,
        name: &str,
        line: u32,
        fields: &Fields,
        depth: usize,
    ) -> Result<Element, Fault> {
        let mut element = Element::new(&self.file, line, name);
        if depth == DEPTH_LIMIT {
            return Err(element.too_deep());
        }
        for (key, &json) in fields {
            match key.as_str() {
                "layers" | "tilesets" | "objects" | "tiles" => {
                    self.add_list(&mut element, key.trim_end_matches('s'), json, depth)?;
                }
                "tileproperties" => self.add_old_tile_properties(&mut element, json, fields)?,
                "data" if name == "chunk" => element.text = cells(json)?,
                // For anything else, the type is the name of its element and not its class.
                "type" if !matches!(name, "object" | "tile") => {}
                _ => match self.child(key, json, fields, depth)? {
                    Some(child) => element.add_child(child, self.budget)?,
                    None if json.text.starts_with(['{', '[']) => {}
                    None => element.add_attribute(key, json.scalar()?)?,
                },
            }
        }
        Ok(element)
    }

    /// The element that one of `fields` stands for, unless it is only an attribute.
    fn child(
        &mut self,
        key: &str,
        json: Json,
        fields: &Fields,
        depth: usize,
    ) -> Result<Option<Element>, Fault> {
        let name = if key == "chunks" { "data" } else { key };
        let mut child = Element::new(&self.file, json.line, name);
        match key {
            "tileset" | "object" | "objectgroup" | "tileoffset" | "grid" => {
                child = self.element(key, json, depth + 1)?;
            }
            "properties" => {
                child = self.properties(json, &inner_fields(fields, "propertytypes")?, depth)?;
            }
            "animation" => self.add_list(&mut child, "frame", json, depth)?,
            "text" => child.text = scalar(&json.fields()?, "text")?.unwrap_or_default(),
            "polygon" | "polyline" => child.add_attribute("points", points(json)?)?,
            "ellipse" | "point" | "capsule" if json.text == "true" => {}
            "image" => {
                child.add_attribute("source", json.scalar()?)?;
                copy(fields, "transparentcolor", &mut child, "trans")?;
            }
            "data" | "chunks" => {
                child.add_attribute(
                    "encoding",
                    scalar(fields, "encoding")?.unwrap_or("csv".into()),
                )?;
                copy(fields, "compression", &mut child, "compression")?;
                match key {
                    "data" => child.text = cells(json)?,
                    _ => self.add_list(&mut child, "chunk", json, depth)?,
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(child))
    }

    fn add_list(
        &mut self,
        parent: &mut Element,
        name: &str,
        list: Json,
        depth: usize,
    ) -> Result<(), Fault> {
        for (key, item) in list.members()? {
            let mut child = self.element(name, item, depth + 1)?;
            // Before Tiled 1.2, tiles were not a list but an object, with their ids as its keys.
            if !key.is_empty() {
                child.add_attribute("id", key)?;
            }
            parent.add_child(child, self.budget)?;
        }
        Ok(())
    }

    /// Before Tiled 1.2, tiles' properties and their types were two more such objects. Each becomes a
    /// `<tile>` of its own, which is later joined with any other of the same id.
    fn add_old_tile_properties(
        &mut self,
        tileset: &mut Element,
        all: Json,
        fields: &Fields,
    ) -> Result<(), Fault> {
        let types = inner_fields(fields, "tilepropertytypes")?;
        for (id, json) in all.members()? {
            let mut tile = Element::new(&self.file, json.line, "tile");
            let properties = self.properties(json, &inner_fields(&types, &id)?, 0)?;
            tile.add_child(properties, self.budget)?;
            tile.add_attribute("id", id)?;
            tileset.add_child(tile, self.budget)?;
        }
        Ok(())
    }

    /// A list of properties. A class's members are an object instead, as all were before Tiled 1.2.
    fn properties(&mut self, json: Json, types: &Fields, depth: usize) -> Result<Element, Fault> {
        let mut list = Element::new(&self.file, json.line, "properties");
        for (name, member) in json.members()? {
            let mut property = Element::new(&self.file, member.line, "property");
            if json.text.starts_with('[') {
                self.read_typed(&mut property, member, depth)?;
            } else {
                self.read_value(&mut property, scalar(types, &name)?, member, depth)?;
                property.add_attribute("name", name)?;
            }
            list.add_child(property, self.budget)?;
        }
        Ok(list)
    }

    /// Reads an object that has a `value`, and says what type that is.
    fn read_typed(
        &mut self,
        property: &mut Element,
        json: Json,
        depth: usize,
    ) -> Result<(), Fault> {
        let fields = json.fields()?;
        copy(&fields, "name", property, "name")?;
        copy(&fields, "propertytype", property, "propertytype")?;
        let value = fields.get("value").copied().unwrap_or(Json { text: "\"\"", ..json });
        self.read_value(property, scalar(&fields, "type")?, value, depth)
    }

    fn read_value(
        &mut self,
        property: &mut Element,
        kind: Option<String>,
        value: Json,
        depth: usize,
    ) -> Result<(), Fault> {
        if depth >= DEPTH_LIMIT {
            return Err(property.too_deep());
        }
        let own_kind = match value.text.as_bytes()[0] {
            b'{' => {
                let members = self.properties(value, &Fields::new(), depth + 1)?;
                property.add_child(members, self.budget)?;
                return property.add_attribute("type", "class");
            }
            b'[' => {
                for (_, json) in value.members()? {
                    let mut item = Element::new(&self.file, json.line, "item");
                    self.read_typed(&mut item, json, depth + 1)?;
                    property.add_child(item, self.budget)?;
                }
                return property.add_attribute("type", "list");
            }
            b'"' => "string",
            b't' | b'f' => "bool",
            _ => "float",
        };
        property.add_attribute("type", kind.unwrap_or(own_kind.into()))?;
        property.add_attribute("value", value.scalar()?)
    }
}
