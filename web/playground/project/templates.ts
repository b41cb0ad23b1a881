// What a new project or a new file begins as.

import { randomName } from "../../page/browser";
import { blankPicture } from "../pixels/picture";
import { encodePng } from "../pixels/png";
import { extensionOf, isTest, kindOf } from "./paths";
import { changed, Content, type Language, languageOf, mainOf, ownSavePlace, type Project, slugOf } from "./project";

const PICTURE_SIDE = 16;

/** In either language. A name has no control characters, which JSON would write in its own way. */
export const quoted = (text: string): string => `"${text.replace(/["\\]/g, "\\$&")}"`;

const MAIN: Record<Language, (title: string, id: string) => string> = {
  lua: (title, id) => `config = {
  title = ${title},
  id = ${id}, -- Saves are kept under this.
  background = "#1d2b53",
  pixel_art = true, -- Small pictures stay sharp.
}

local SPEED = 200

-- The world is everything that changes. This is how it starts.
function init()
  return { x = 320, y = 240 }
end

-- Gives the next world, sixty times a second.
function tick(world, dt)
  local way = input.vector("left", "right", "up", "down")
  world = thaw(world)
  world.x = world.x + way.x * SPEED * dt
  world.y = world.y + way.y * SPEED * dt
  return world
end

function draw(world)
  gfx.circle(world.x, world.y, 24, "#ffb347")
  gfx.text("Arrow keys move", 20, 20, 24, colors.white)
end
`,
  rhai: (title, id) => `const config = #{
    title: ${title},
    id: ${id}, // Saves are kept under this.
    background: "#1d2b53",
    pixel_art: true, // Small pictures stay sharp.
};

const SPEED = 200;

// The world is everything that changes. This is how it starts.
fn init() {
    #{ x: 320.0, y: 240.0 }
}

// Gives the next world, sixty times a second.
fn tick(world, dt) {
    let way = input::vector("left", "right", "up", "down");
    world.x += way.x * SPEED * dt;
    world.y += way.y * SPEED * dt;
    world
}

fn draw(world) {
    gfx::circle(world.x, world.y, 24, "#ffb347");
    gfx::text("Arrow keys move", 20, 20, 24, colors::white);
}
`,
};

const TEST: Record<Language, (main: string) => string> = {
  lua: (main) => `test("the same keys give the same world", function()
  local function play()
    local game = sim.load(${main})
    game:input("down right")
    game:step(60)
    return game:world()
  end
  expect.eq(play(), play())
end)
`,
  rhai: (main) => `fn play() {
    let game = sim::load(${main});
    game.input("down right");
    game.step(60);
    game.world()
}

test("the same keys give the same world", || {
    expect::eq(play(), play());
});
`,
};

const MODULE: Record<Language, (name: string) => string> = {
  lua: (name) => `-- Use this from another file with: local module = require(${name})\n\nlocal module = {}\n\nreturn module\n`,
  rhai: (name) => `// Use this from another file with: import ${name} as helpers;\n`,
};

const SHADER = `vec4 effect(vec4 color, Image picture, vec2 point, vec2 on_screen) {
  return Texel(picture, point) * color;
}
`;

const idOf = (name: string, space: string): string => `${slugOf(name.replace(/[^ -~]/g, "")).slice(0, 40)}-${space.slice(-8)}`;

export function blankProject(name: string, language: Language): Project {
  const space = randomName();
  const files = new Map([[`main.${language}`, Content.of(MAIN[language](quoted(name), quoted(idOf(name, space))))]]);
  return { name, files, saves: ownSavePlace(space) };
}

/** One of the games of `gamehost new`, with an id and saves of its own. */
export function fromTemplate({ name, files }: Project): Project {
  const [space, main] = [randomName(), mainOf(files)];
  const text = files.get(main)?.text?.replace("template-00000000", idOf(name, space)) ?? "";
  return { name, files: changed(files, [[main, Content.of(text)]]), saves: ownSavePlace(space) };
}

/** Nothing for a kind that cannot be made here, such as a sound. */
export function blankFile(path: string, main: string): Content | null {
  const [kind, extension] = [kindOf(path), extensionOf(path)];
  if (extension === "png") return new Content(encodePng(blankPicture(PICTURE_SIDE, PICTURE_SIDE)));
  if (isTest(path)) return Content.of(TEST[languageOf(path)](quoted("../".repeat(path.split("/").length - 1) + main)));
  if (kind === "script") return Content.of(MODULE[languageOf(path)](quoted(path.replace(/\.\w+$/, ""))));
  if (kind === "shader") return Content.of(SHADER);
  return kind === "data" ? Content.of(extension === "json" ? "{}\n" : "") : null;
}
