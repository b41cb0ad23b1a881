"""`gamehost mcp`, as the official Python client drives it. GAMEHOST names the program."""

import asyncio
import base64
import json
import os
import re
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from mcp import Client, MCPError, StdioServerParameters

GAMEHOST = os.path.abspath(os.environ["GAMEHOST"])
HERE = Path(__file__).parent
DOCS = HERE.parent.parent / "docs"
TOOLS = ["start", "step", "seek", "look", "eval", "why", "history", "check", "test", "playtest", "docs"]
# These are about gamehost's own code, which is of no use in writing a game.
UNSEARCHED = {"architecture.md", "contributing-tools.md", "formats.md", "performance.md"}
HALVING = "hp = hp / 2"
FAILING = "hp = hp + world.missing.field"
LONGEST_ANSWER = 8200
PATIENCE = 60


def served(test, mode="auto"):
    """Runs the test with a server of its own. A client must close in the task that opened it."""

    async def session(self):
        server = StdioServerParameters(command=GAMEHOST, args=["mcp"], cwd=self.root, env=self.env)
        async with Client(server, read_timeout_seconds=PATIENCE, mode=mode) as self.client:
            try:
                await test(self)
            except AssertionError as failure:
                # The client's task groups would wrap it, and unittest would then count it as an error.
                return failure

    def run(self):
        if failure := asyncio.run(session(self)):
            raise failure

    return run


class Served(unittest.TestCase):
    language = "lua"

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="gamehost-mcp-")
        self.addCleanup(folder.cleanup)
        self.outside = Path(folder.name).resolve()
        self.root = self.outside / "project"
        self.root.mkdir()
        self.env = {"XDG_DATA_HOME": str(self.outside / "data")}
        self.main = Path(shutil.copy(HERE / "games" / f"main.{self.language}", self.root))

    def edit(self, old, new):
        self.assertIn(old, self.main.read_text())
        self.main.write_text(self.main.read_text().replace(old, new, 1))

    def gamehost(self, *words):
        subprocess.run([GAMEHOST, *words], cwd=self.root, env=self.env, check=True, capture_output=True)

    def line(self, mark):
        return 1 + [line.endswith(f"@{mark}") for line in self.main.read_text().splitlines()].index(True)

    def place(self, mark):
        return f"{self.main.name}:{self.line(mark)}"

    async def call(self, tool, arguments, fails=False):
        result = await self.client.call_tool(tool, arguments)
        texts = [block.text for block in result.content if block.type == "text"]
        self.assertEqual(bool(result.is_error), fails, texts)
        self.assertLess(max(map(len, texts)), LONGEST_ANSWER)
        self.news = "\n".join(texts[1:])
        return result.content

    async def text(self, tool, **arguments):
        return (await self.call(tool, arguments))[0].text

    async def ask(self, tool, **arguments):
        return json.loads(await self.text(tool, **arguments))

    async def refusal(self, tool, **arguments):
        return (await self.call(tool, arguments, fails=True))[0].text + "\n" + self.news

    async def whole(self, tool, **arguments):
        """Follows each page's own advice to the next."""
        pages = [await self.text(tool, **arguments)]
        while cut := re.search(r"\n\(Cut at .* `offset`: (\d+)\.\)$", pages[-1]):
            pages[-1:] = [pages[-1][: cut.start()], await self.text(tool, offset=int(cut[1]))]
        return pages


class Lua(Served):
    endless = "(function() while true do end end)()"
    quitting = "app.quit()"
    printing = "for i = 1, 500 do print('line ' .. i) end"
    growing = ("score = 0,", "score = 0, big = table.create(5000, 7),")
    importing = ("local calls", 'require("secret")\nlocal calls')
    tests = """
test("scores", function() local game = sim.load("main.lua") game:step(2) expect.eq(game:world().score, 6) end)
test("is wrong", function() expect.eq(sim.load("main.lua"):world().hero.hp, 81) end)
"""

    @served
    async def test_it_plays_with_input_and_rewinds(self):
        started = await self.ask("start")
        self.assertEqual((started["tick"], started["world"]["hero"]), (0, {"hp": 80}))
        stepped = await self.ask("step", ticks=12, events=["press space", "5 press space"])
        self.assertEqual((stepped["tick"], stepped["world"]["score"]), (12, 156))
        self.assertEqual(self.news, "jump at 1\njump at 5")
        self.assertEqual((await self.ask("step", until="world.hero.hp < 40"))["tick"], 20)
        self.assertEqual((await self.ask("step", until="world.n == 22", events=["9 press space"]))["tick"], 22)
        self.assertEqual((await self.ask("seek", tick=3))["world"]["score"], 12)
        self.assertEqual(await self.ask("eval", code="world.enemies[id=9].hp + world.n"), 7)
        self.assertEqual((await self.ask("step"))["tick"], 4)

    @served
    async def test_it_shows_the_game_and_what_drew_a_pixel(self):
        await self.ask("start", game=self.main.name)
        state, picture = await self.call("look", {"x": 10, "y": 10})
        png = base64.b64decode(picture.data)
        self.assertEqual((picture.mime_type, png[1:4], struct.unpack(">II", png[16:24])), ("image/png", b"PNG", (64, 48)))
        top = json.loads(state.text)["calls"][0]
        self.assertEqual((top["function"], top["line"]), ("gfx.rect", self.line("draw")))
        self.assertEqual(await self.ask("look"), {"tick": 0})

    @served
    async def test_it_answers_why_and_history(self):
        await self.ask("start")
        await self.ask("step", ticks=25)
        why = await self.ask("why", path="world.hero.hp")
        self.assertEqual([why[key] for key in ("tick", "before", "after", "line")], [20, 40, 20, self.line("halve")])
        self.assertEqual((await self.ask("why", path="world.hero.hp", tick=15))["tick"], 10)
        changes = (await self.ask("history", expression="world.hero.hp"))["changes"]
        self.assertEqual([(change["tick"], change["value"]) for change in changes], [(0, 80), (10, 40), (20, 20)])

    @served
    async def test_a_bad_question_names_the_near_match_and_changes_nothing(self):
        await self.ask("start")
        before = await self.ask("step", ticks=11)
        self.assertIn("hero", await self.refusal("why", path="world.heor.hp"))
        self.assertIn("world", await self.refusal("eval", code="wrold.n"))
        self.assertRegex(await self.refusal("eval", code=self.endless), "over the limit of 2000 ms")
        self.assertIn("space", await self.refusal("step", events=["press spaec"]))
        self.assertIn("ticks", await self.refusal("step", tiks=3))
        self.assertIn("step 9", await self.refusal("step", ticks=2, events=["9 press space"]))
        self.assertEqual(await self.ask("eval", code="world"), before["world"])

    @served
    async def test_check_gives_the_line(self):
        self.assertIn("ok", await self.text("check"))
        self.edit(HALVING, FAILING)
        self.assertIn(self.place("halve"), await self.refusal("check"))

    @served
    async def test_test_puts_failures_first(self):
        (self.root / f"main_test.{self.language}").write_text(self.tests)
        self.assertRegex(await self.refusal("test"), r"(?s)is wrong.*81.*1 passed, 1 failed.*scores")
        self.assertIn("1 passed, 0 failed", await self.text("test", filter="scores"))

    @served
    async def test_playtest_leaves_a_replay_that_starts(self):
        self.assertIn("2 runs", await self.text("playtest", runs=2, ticks=30))
        self.edit(HALVING, FAILING)
        report = await self.refusal("playtest", runs=2, ticks=30)
        self.assertIn(self.place("halve"), report)
        await self.ask("start", game=re.search(r"\S+\.replay", report)[0])
        self.assertEqual((await self.ask("step", ticks=9))["world"]["n"], 9)
        self.assertIn(self.place("halve"), await self.refusal("step"))

    @served
    async def test_it_outlives_an_error_and_takes_the_edit_that_mends_it(self):
        self.edit(HALVING, FAILING)
        await self.ask("start")
        self.assertIn(self.place("halve"), await self.refusal("step", ticks=20))
        self.assertEqual(await self.ask("eval", code="world.n"), 9)
        self.edit(FAILING, "hp = hp - 1")
        self.assertEqual((await self.ask("step"))["world"]["hero"]["hp"], 79)

    @served
    async def test_an_edit_that_does_not_load_is_told_and_the_old_code_plays(self):
        await self.ask("start")
        self.edit("x * 2", "x * * 2")
        self.assertEqual((await self.ask("step"))["world"]["score"], 2)
        self.assertIn(self.place("twice"), self.news)
        self.edit("x * * 2", "x * 100")
        self.assertEqual((await self.ask("step"))["world"]["score"], 202)
        self.assertNotIn("do not load", self.news)

    @served
    async def test_it_outlives_a_game_that_does_not_start(self):
        self.edit("x * 2", "x * * 2")
        self.assertIn(self.place("twice"), await self.refusal("start"))
        self.edit("x * * 2", "x * 2")
        self.assertEqual((await self.ask("start"))["tick"], 0)

    @served
    async def test_it_outlives_a_game_that_quits(self):
        self.edit(HALVING, self.quitting)
        await self.ask("start")
        ended = await self.ask("step", ticks=20)
        self.assertEqual((ended["tick"], ended["stopped"]), (10, True))
        self.assertEqual((await self.ask("seek", tick=4))["world"]["n"], 4)
        self.assertEqual((await self.ask("start"))["tick"], 0)

    @served
    async def test_a_new_game_passes_and_plays(self):
        self.gamehost("new", "demo", "--lang", self.language)
        self.assertIn("2 passed, 0 failed", await self.text("test", path="demo"))
        await self.ask("start", game="demo")
        self.assertEqual((await self.ask("step", until="world.score > 0", events=["down right"]))["world"]["score"], 1)
        self.assertIn("demo: ok", await self.text("check"))

    @served
    async def test_a_large_world_is_outlined_and_comes_whole_in_pages(self):
        self.edit(*self.growing)
        started = await self.ask("start")
        self.assertEqual((started["world"]["big"], started["world"]["n"]), ("(a list of 5000)", 0))
        self.assertIn("`eval`", started["more"])
        pages = await self.whole("eval", code="world.big")
        self.assertEqual((len(pages), json.loads("".join(pages))), (2, [7] * 5000))

    @served
    async def test_a_long_history_says_where_to_go_on(self):
        await self.ask("start")
        await self.ask("step", ticks=150)
        first = await self.ask("history", expression="world.n")
        rest = await self.ask("history", expression="world.n", **{"from": int(re.search(r"`from`: (\d+)", first["more"])[1])})
        self.assertEqual([change["value"] for change in first["changes"] + rest["changes"]], list(range(151)))

    @served
    async def test_many_prints_are_cut_to_the_last(self):
        self.edit(HALVING, self.printing)
        await self.ask("start")
        await self.ask("step", ticks=10)
        lines = self.news.splitlines()
        self.assertEqual((len(lines), lines[-1]), (31, "line 500"))
        self.assertIn("470 earlier lines", lines[0])

    @served
    async def test_it_reads_only_under_its_folder(self):
        other = Path(shutil.copy(self.main, self.outside))
        (self.root / "link").symlink_to(self.outside)
        for path in [str(other), f"../{other.name}", f"link/{other.name}"]:
            for tool in ["start", "check", "test", "playtest"]:
                self.assertIn("outside the folder", await self.refusal(tool, game=path))
        self.gamehost("run", other, "--headless", "--ticks", "2", "--record", "other.replay")
        self.assertIn("outside the folder", await self.refusal("start", game="other.replay"))
        secret = self.outside / f"secret.{self.language}"
        secret.write_text('print("the secret");')
        (self.root / secret.name).symlink_to(secret)
        self.edit(*self.importing)
        refusal = await self.refusal("start")
        self.assertIn("outside", refusal)
        self.assertNotIn("the secret", refusal)


class Rhai(Lua):
    language = "rhai"
    endless = "loop {}"
    quitting = "app::quit()"
    printing = 'for i in 1..=500 { print("line " + i); }'
    growing = ("score: 0,", "score: 0, big: { let big = []; big.pad(5000, 7); big },")
    importing = ("fn init", 'import "secret" as secret;\nfn init')
    tests = """
test("scores", || { let game = sim::load("main.rhai"); game.step(2); expect::eq(game.world().score, 6); });
test("is wrong", || { expect::eq(sim::load("main.rhai").world().hero.hp, 81); });
"""


class Server(Served):
    async def lists_its_tools(self):
        tools = (await self.client.list_tools()).tools
        self.assertEqual([tool.name for tool in tools], TOOLS)
        self.assertEqual(set(tools[1].input_schema["properties"]), {"ticks", "until", "events", "offset"})

    test_it_lists_its_tools = served(lists_its_tools)
    test_it_lists_its_tools_to_an_older_client = served(lists_its_tools, mode="legacy")

    @served
    async def test_a_wrong_call_says_what_to_do(self):
        with self.assertRaisesRegex(MCPError, "history"):
            await self.client.call_tool("histroy", {})
        self.assertIn("`start`", await self.refusal("step"))
        self.assertRegex(await self.refusal("start", game="nowhere"), "(?s)did not start.*nowhere")
        self.assertEqual((await self.ask("start"))["tick"], 0)

    @served
    async def test_docs_finds_a_function_in_either_spelling(self):
        for query in ["gfx.rect", "gfx::rect"]:
            found = await self.text("docs", query=query)
            self.assertRegex(found, r"^\[reference/shapes.md: gfx.rect\]\n`gfx.rect\(x, y")
            self.assertRegex(found.split("\n\n[")[0], r"(?s)```lua.*gfx\.rect\(.*```rhai.*gfx::rect\(")
        for query in ["game:step", "game.step"]:
            self.assertRegex(await self.text("docs", query=query), r"^\[reference/tests.md: game:step\]")
        self.assertIn("[reference/config.md: Config]\n| `pixel_art`", await self.text("docs", query="pixel_art"))
        self.assertIn("Nothing has those words", await self.text("docs", query="zyzzyva"))

    @served
    async def test_docs_has_every_page_for_makers_of_games(self):
        listed = set(re.findall(r"[\w/-]+\.md", await self.text("docs")))
        pages = [*DOCS.glob("*.md"), *DOCS.glob("reference/*.md")]
        self.assertEqual(listed, {page.relative_to(DOCS).as_posix() for page in pages} - UNSEARCHED)
        for name in ["reference.md", "reference/easing.md"]:
            self.assertEqual("".join(await self.whole("docs", query=name)), (DOCS / name).read_text())

    def test_a_malformed_message_gets_an_error_and_the_next_one_works(self):
        asyncio.run(asyncio.wait_for(self.send_malformed_messages(), PATIENCE))

    async def send_malformed_messages(self):
        """By hand, since the client sends nothing that is malformed."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        server = await asyncio.create_subprocess_exec(GAMEHOST, "mcp", cwd=self.root, env=self.env, **pipes)

        async def exchange(line):
            server.stdin.write(line.encode() + b"\n")
            return json.loads(await asyncio.wait_for(server.stdout.readline(), PATIENCE / 4))

        def request(method, **params):
            return json.dumps({"jsonrpc": "2.0", "id": 7, "method": method, "params": params})

        try:
            self.assertEqual((await exchange("{oops"))["error"]["code"], -32700)
            self.assertEqual((await exchange("[1]"))["error"]["code"], -32600)
            self.assertIn("error", await exchange(request("tools/list")))
            client = {"name": "test", "version": "1"}
            hello = await exchange(request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client))
            self.assertEqual(hello["result"]["serverInfo"]["name"], "gamehost")
            server.stdin.write(b'{"jsonrpc":"2.0","method":"notifications/initialized"}\n')
            for line, code in [("{oops", -32700), ('{"id":7}', -32600), (request("nothing"), -32601)]:
                self.assertEqual((await exchange(line))["error"]["code"], code, line)
            self.assertEqual((await exchange(request("tools/call", name=3)))["id"], 7)
            answer = await exchange(request("tools/call", name="start"))
            self.assertEqual(json.loads(answer["result"]["content"][0]["text"])["tick"], 0)
        finally:
            server.stdin.close()
            status = await server.wait()
        self.assertEqual(status, 0)


if __name__ == "__main__":
    unittest.main()
