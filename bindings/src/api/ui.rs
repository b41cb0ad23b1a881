//! Menus.

use gamehost_engine::base::math::{Rect, vec2};
use gamehost_engine::base::problem::{Problem, Result, quoted};
use gamehost_engine::ui::{Item, Kind, Layout, read_id, shown};
use gamehost_engine::value::{Arg, Value};

use super::players::player;
use super::{ApiFunction, Area};

pub fn ui() -> Area {
    Area {
        title: "Menus",
        functions: vec![
            ApiFunction::changes("ui.update(menu: map, player?: integer) -> any", |context, args| {
                let player = player(context, args, 1)?;
                let used = args.get(0, |menu| {
                    context.with_menu(menu, |context, layout| context.update_menu(layout, player))
                })?;
                Ok(used.map_or(Value::Nil, |(id, value)| Value::map([("id", id), ("value", value)])))
            })
            .spreading(&["id", "value"]),
            ApiFunction::draws("ui.draw(menu: map)", |context, args| {
                args.get(0, |menu| context.with_menu(menu, |context, layout| context.draw_menu(layout)))
                    .map(Value::from)
            }),
            ApiFunction::reads("ui.size(menu: map) -> vec2", |context, args| {
                let size = |panel: Rect| vec2(panel.w as f32, panel.h as f32).into();
                args.get(0, |menu| context.with_menu(menu, |_, layout| Ok(size(layout.panel))))
            }),
            ApiFunction::reads(
                "ui.box(menu: map, id?: string|integer, value?: any) -> box",
                |context, args| {
                    let (id, value) = (args.optional(1, read_id)?, args.optional(2, read_value)?);
                    let Rect { x, y, w, h } = args.get(0, |menu| {
                        context.with_menu(menu, |context, layout| {
                            let Some(id) = &id else { return Ok(layout.panel) };
                            let area = layout.cells[place_of(layout, id, value.as_ref())?].area;
                            Ok(Rect { y: area.y - layout.scroll(&context.menu_state(layout)), ..area })
                        })
                    })?;
                    Ok(Value::map(
                        [("x", x), ("y", y), ("w", w), ("h", h)].map(|(name, number)| (name, number.into())),
                    ))
                },
            ),
            ApiFunction::reads("ui.focused(menu: map) -> any", |context, args| {
                args.get(0, |menu: Arg<'_>| {
                    context.with_menu(menu, |context, layout| {
                        let focus = layout.focus(&context.menu_state(layout));
                        let Some(item) = focus.map(|place| layout.cells[place].item) else {
                            return Ok(Value::Nil);
                        };
                        let value = button_value(item).map(|value| ("value", value.clone()));
                        Ok(Value::map([("id", item.id.clone())].into_iter().chain(value)))
                    })
                })
            })
            .spreading(&["id", "value"]),
            ApiFunction::changes("ui.focus(menu: map, id: string|integer, value?: any)", |context, args| {
                let (id, value) = (args.get(1, read_id)?, args.optional(2, read_value)?);
                let focus = |menu| {
                    context.with_menu(menu, |context, layout| {
                        layout.focus_on(
                            context.sim.menus.state(&layout.menu.id),
                            place_of(layout, &id, value.as_ref())?,
                        );
                        Ok(Value::Nil)
                    })
                };
                args.get(0, focus)
            }),
        ],
    }
}

fn read_value(arg: Arg<'_>) -> Result<Value> {
    Value::read(arg, "it")
}

fn button_value(item: &Item) -> Option<&Value> {
    if let Kind::Button { value, .. } = &item.kind { Some(value) } else { None }
}

fn place_of(layout: &Layout<'_>, id: &Value, value: Option<&Value>) -> Result<usize> {
    let (id, all) = (shown(id), layout.usable().map(|place| shown(&layout.cells[place].item.id)));
    let first = layout.find(&id).ok_or_else(|| Problem::unknown("item", &id, all))?;
    let Some(value) = value else { return Ok(first) };
    let is_it = |item: &Item| shown(&item.id) == id && button_value(item) == Some(value);
    layout.cells.iter().position(|cell| is_it(cell.item)).ok_or_else(|| {
        Problem::new(format!("no button with the id {} has the value {}", quoted(&id), value.brief()))
            .hint("give the `value` that the item has, or none")
    })
}
