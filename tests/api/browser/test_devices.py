"""What phones and browsers need. Where Chromium differs from them, a script stands in."""

import shutil

from playwright.sync_api import expect

from tallycam.home import data_folder
from tests.api import tables
from tests.api.browser.hands import button, choose, expect_scores, tap

AN_IPHONE = """
  window.spoken = [];
  window.locks = 0;
  let tapping = false, unlocked = false;
  addEventListener("click", () => { tapping = true; setTimeout(() => (tapping = false)); }, true);
  navigator.wakeLock.request = async () => {
    if (!tapping) throw new DOMException("", "NotAllowedError");
    locks++;
    return { released: false, release() {} };
  };
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => ["Albert", "Eddy (English (UK))", "Samantha"].map(
    (name) => ({ name, voiceURI: name, lang: "en-US", localService: true, default: true }));
  speechSynthesis.speak = ({ text, voice }) => {
    unlocked ||= tapping;
    if (unlocked && text) spoken.push(voice.name);
  };
  localStorage["tallycam.1.muted"] = "true";
"""
TWO_CAMERAS = """
  window.asked = [];
  const cameras = navigator.mediaDevices, open = cameras.getUserMedia.bind(cameras);
  cameras.getUserMedia = (wanted) => (asked.push(wanted.video.deviceId ?? null), open(wanted));
  cameras.enumerateDevices = async () => ["built in", "unplugged"].map(
    (label) => ({ kind: "videoinput", deviceId: label, label }));
"""


def at_a_table(server, open_screen, script):
    with server.client() as client:
        tables.Seat.at_new(client)
    page = open_screen(server.address, "/static/logo.svg")
    page.add_init_script(script)
    page.goto(f"{server.address}/#/table/1")
    expect_scores(page, 0, 0)
    return page


def test_an_iphone_stays_awake_and_speaks_after_any_tap_even_while_muted(server, open_screen):
    page = at_a_table(server, open_screen, AN_IPHONE)
    tap(button(page, "Unmute"))
    events = tables.card(1, 0, 0, ("Ana", "mushroom"))
    with server.client() as client:
        client.post("/api/tables/1/events", json={"revision": 0, "events": events})
    expect_scores(page, 1, 0)
    assert page.evaluate("[locks, spoken]") == [1, ["Samantha"]]


def test_the_chosen_camera_is_asked_for_exactly_and_may_be_gone(server, open_screen):
    page = at_a_table(server, open_screen, TWO_CAMERAS)
    choose(page, "Camera")
    with page.expect_response("**/frames?*") as sent:
        choose(page, "This device’s camera")
    assert sent.value.status == 204
    page.get_by_label("Which camera").select_option("unplugged")
    page.wait_for_function("() => asked.length === 3")
    assert page.evaluate("asked") == [None, {"exact": "unplugged"}, None]
    expect(page.locator("body > video")).to_have_count(1)


def test_a_phone_is_let_in_by_its_code_until_that_is_revoked(serve, open_screen):
    server = serve("--lan")
    token = server.greeting.split("token=")[1].split()[0]
    phone = {"ignore_https_errors": True, "is_mobile": True, "has_touch": True}
    page = open_screen(server.address, **phone)
    expect(page.get_by_role("heading", level=1)).to_have_text("Scan the code to join")

    page.goto(f"{server.address}/?token={token}#/check")
    expect(page.locator("input[capture=environment]")).to_have_count(1)
    expect(page.locator("input[type=file]:not([capture])")).to_have_count(1)
    manifest = page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then((each) => each.json())"
    )
    assert manifest["start_url"] == f"/?token={token}"
    assert all(page.request.get(server.address + icon["src"]).ok for icon in manifest["icons"])

    server.kill()
    shutil.rmtree(data_folder() / "lan")
    server.start()
    page.evaluate("location.hash = '#/history'")
    expect(page.get_by_role("heading", level=1)).to_contain_text("scan it again")
