"""Sabretache.exe as a player meets it, under Wine. `.ci/windows` prepares for these and runs them."""

import fcntl
import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios
import threading
import time
import urllib.request
from pathlib import Path

import pyte
import pytest

TARGET = Path(os.environ["CARGO_TARGET_DIR"])
EXE = TARGET / "windows/Sabretache.exe"
USERS = Path(os.environ["WINEPREFIX"]) / "drive_c/users"
COLUMNS, ROWS = 120, 50


class Window:
    """The program in a console of its own."""

    def __init__(self, folder, *words):
        self.screen = pyte.Screen(COLUMNS, ROWS)
        self.stream = pyte.ByteStream(self.screen)
        self.keyboard, console = pty.openpty()
        fcntl.ioctl(console, termios.TIOCSWINSZ, struct.pack("4H", ROWS, COLUMNS, 0, 0))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "wine", folder / EXE.name, *words],
            cwd=folder,
            stdin=console,
            stdout=console,
            stderr=console,
        )

    def shows(self, pattern):
        for _ in range(600):
            if select.select([self.keyboard], [], [], 0.1)[0]:
                self.stream.feed(os.read(self.keyboard, 1 << 16))
            elif found := re.search(pattern, "\n".join(self.screen.display)):
                return found
        pytest.fail("\n".join([f"No {pattern} in:", *self.screen.display]))

    def press(self, keys):
        os.write(self.keyboard, keys)


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Mes jeux d\u2019été, Pułtusk"
    folder.mkdir()
    shutil.copy(EXE, folder)
    return folder


@pytest.fixture
def window(folder):
    windows = []
    yield lambda *words: windows.append(Window(folder, *words)) or windows[-1]
    for each in windows:
        each.process.kill()
        each.process.wait()


@pytest.fixture
def usual_folder():
    (roaming,) = USERS.glob("*/AppData/Roaming")
    shutil.rmtree(roaming / "sabretache", ignore_errors=True)
    return roaming / "sabretache"


@pytest.fixture
def browser(tmp_path):
    """The addresses that have been opened in what Wine takes for the browser."""
    script, opened = tmp_path / "browser", tmp_path / "opened"
    script.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    script.chmod(0o755)
    opened.touch()
    key = r"HKCU\Software\Wine\WineBrowser"
    subprocess.run(["wine", "reg", "add", key, "/v", "Browsers", "/d", script, "/f"], check=True)

    def has_opened(count):
        for _ in range(200):
            if len(addresses := opened.read_text().split()) >= count:
                break
            time.sleep(0.1)
        return addresses

    return has_opened


def ask(address, path, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(f"{address}private/{path}", data, {"content-type": "application/json"})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
        return json.load(answer)


def test_it_is_one_file_with_an_icon_and_a_version():
    def tool(name, *words):
        return subprocess.check_output([f"x86_64-w64-mingw32-{name}", *words], text=True)

    libraries = re.findall(r"DLL Name: (\S+)", tool("objdump", "-p", EXE))
    assert libraries
    assert not [name for name in libraries if name.startswith("lib")]
    resources = tool("windres", "--input-format=coff", "--output-format=rc", EXE)
    version = subprocess.check_output(["wine", EXE, "--version"], text=True).split()[1]
    assert f'"ProductVersion", "{version}"' in resources
    assert "RT_GROUP_ICON" in resources


@pytest.mark.parametrize(("campaign", "fights"), [("peninsula", "off-table"), ("salamanca", "computer")])
def test_a_campaign_ends_as_it_does_on_linux(folder, campaign, fights):
    def play(program, game):
        def run(*words):
            return json.loads(subprocess.check_output([*program, *words, "--json"], cwd=folder))

        run("new", campaign, game, "--seed=1")
        run("autoplay", game, f"--fights={fights}")
        run("diary", game, f"--out={game}.html")
        return run("show", game, "--history"), (folder / f"{game}.html").read_bytes()

    on_windows = play(["wine", EXE.name], "Bataille à Győr.sabretache")
    assert on_windows[0]["finished"]
    assert on_windows == play([TARGET / "release/sabretache"], "linux.sabretache")


def test_a_double_click_opens_the_browser_and_a_second_opens_the_same_copy(window, browser, usual_folder):
    first = window()
    address = first.shows(r"is at (\S+)")[1]
    first.shows("To quit, close it")
    assert browser(1) == [address]
    assert window().process.wait(60) == 0
    assert browser(2) == [address, address]
    assert ask(address, "home")["folder"].endswith(rf"Roaming\{usual_folder.name}")

    first.press(b"\x03")
    first.process.wait(30)
    window().shows("Games are saved in")


def test_a_failure_to_start_stays_until_it_has_been_read(window, usual_folder):
    usual_folder.write_text("A file, where the folder should go")
    try:
        failing = window()
        failing.shows(r"(?s)could not be read or written.*Press Enter")
        time.sleep(2)
        assert failing.process.poll() is None
        failing.press(b"\r")
        assert failing.process.wait(30) == 1
    finally:
        usual_folder.unlink()


def test_a_game_is_deleted_and_put_back_while_a_page_has_it_open(window):
    address = window("serve", "--no-open", "--port=0", "--games=Parties à deux").shows(r"is at (\S+)")[1]
    new = {"subject": "salamanca", "seed": "1", "own_dice": False, "computer": {"first": False, "second": True}}
    game = ask(address, "games", new)["id"]
    before = ask(address, f"games/{game}", {"revision": 0, "action": {"command": "rest"}})
    done, looks = threading.Event(), []

    def look():
        while not done.wait(0.02):
            try:
                looks.append(ask(address, f"games/{game}"))
            except urllib.error.HTTPError as error:
                looks.append(error.code)

    page = threading.Thread(target=look)
    page.start()
    try:
        for _ in range(10):
            deleted = ask(address, "delete", {"game": game})
            assert ask(address, "home")["games"] == []
            assert ask(address, "put-back", deleted) == {"game": game}
            time.sleep(0.1)
    finally:
        done.set()
        page.join()
    assert before in looks
    assert [seen for seen in looks if seen not in (before, 404)] == []
    assert ask(address, f"games/{game}") == before


def test_the_code_in_the_console_can_be_scanned(window, tmp_path):
    console = window("serve", "--no-open", "--port=0", "--games=games", "--lan")
    address = console.shows(r"(?s)(?:go to|can reach) (http\S+).*To quit")[1]

    def is_light(cell, half):
        colour = cell.fg if cell.data in ("█", half) else cell.bg
        return "white" in colour

    cells = console.screen.buffer
    dots = [[is_light(cells[y][x], half) for x in range(COLUMNS)] for y in range(ROWS) for half in "▀▄"]
    picture = bytes(255 * dot for row in dots for _ in range(4) for dot in row for _ in range(4))
    (tmp_path / "screen.pgm").write_bytes(b"P5 %d %d 255\n" % (4 * COLUMNS, 8 * ROWS) + picture)
    assert subprocess.check_output(["zbarimg", "-q", "--raw", tmp_path / "screen.pgm"], text=True).strip() == address
