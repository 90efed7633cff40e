"""Starting each engine. Either gives a Selenium driver, and a function that returns the viewport as a PNG file.

The server under test is the browser's proxy. So `ORIGIN` needs no name service, and no request can go anywhere else.
"""

import os
import struct
import subprocess
import zlib
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from ..support.games import ROOT
from ..support.needs import program

ORIGIN = "http://table.test"
WIDTH, HEIGHT = 360, 560

WEBKIT_HINT = "WebKit is missing: on Debian, `apt install webkit2gtk-driver xvfb`"
GECKODRIVER_HINT = "geckodriver is missing: `micromamba create -p .tools/geckodriver -c conda-forge geckodriver`"

# Or the toolbar would keep the window wider than a phone, and a link's address would be written over the page.
_GTK_STYLES = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; } label { opacity: 0; }"
_QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "dom.security.https_first": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}


@contextmanager
def webkit(server, folder):
    path = program("WebKitWebDriver", hint=WEBKIT_HINT)
    options = webdriver.WebKitGTKOptions()
    installed = Path("/usr/lib").glob("*/webkit2gtk-4.?/MiniBrowser")
    options.binary_location = program(str(next(installed, "MiniBrowser")), hint=WEBKIT_HINT)
    options.add_argument("--automation")
    options.proxy = _proxy(server)
    styles = folder / "config/gtk-3.0/gtk.css"
    styles.parent.mkdir(parents=True)
    styles.write_text(_GTK_STYLES)
    with _display(folder) as display:
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(path, env=_environment(folder) | settings)
        # `webdriver.WebKitGTK` would do the same, but raises Selenium's own deprecation warning.
        with _connected(service) as connection, webdriver.Remote(connection, options=options) as driver:
            driver.set_window_rect(0, 0, WIDTH, HEIGHT)
            toolbar = HEIGHT - driver.execute_script("return innerHeight")
            driver.set_window_rect(0, 0, WIDTH, HEIGHT + toolbar)
            # The driver's own screenshot may hang.
            yield driver, lambda: _png(folder / "Xvfb_screen0", top=toolbar)


@contextmanager
def firefox(server, folder):
    path = program("geckodriver", str(ROOT / ".tools/geckodriver/bin/geckodriver"), hint=GECKODRIVER_HINT)
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.enable_bidi = True
    options.proxy = _proxy(server)
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    # Only with the variable does a released Firefox obey `services.settings.server`.
    service = webdriver.FirefoxService(path, env=_environment(folder) | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})
    with webdriver.Firefox(options, service) as driver:
        size = {"width": WIDTH, "height": HEIGHT}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver, driver.get_screenshot_as_png


@contextmanager
def _connected(service):
    service.start()
    try:
        yield RemoteConnection(client_config=ClientConfig(service.service_url))
    finally:
        service.stop()


def _proxy(server):
    address = f"127.0.0.1:{server.port}"
    return Proxy({"proxyType": "manual", "httpProxy": address, "sslProxy": address})


def _environment(folder):
    """English, and none of the user's own settings or caches."""
    homes = {f"XDG_{kind.upper()}_HOME": str(folder / kind) for kind in ("cache", "config", "data")}
    return os.environ | homes | {"HOME": str(folder), "LANGUAGE": "en", "LC_ALL": "C.UTF-8"}


@contextmanager
def _display(folder):
    """Xvfb picks a free display, prints its number when it is ready, and keeps its pixels in a file in the folder."""
    command = [program("Xvfb", hint=WEBKIT_HINT), "-displayfd", "1", "-nolisten", "tcp", "-nocursor"]
    command += ["-screen", "0", "1024x1024x24", "-fbdir", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            number = xvfb.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            xvfb.terminate()


def _png(dump, top):
    """The viewport, out of an X window dump: a header, a colour map, and lines of blue, green, red and a spare byte."""
    data = dump.read_bytes()
    header = struct.unpack_from(">20I", data)
    header_size, line_size, colours = header[0], header[12], header[19]
    lines = bytearray()
    for y in range(top, top + HEIGHT):
        start = header_size + 12 * colours + y * line_size
        lines.append(0)  # No filter.
        for x in range(start, start + 4 * WIDTH, 4):
            lines += data[x : x + 3][::-1]
    chunks = [b"IHDR" + struct.pack(">2I5B", WIDTH, HEIGHT, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(lines), b"IEND"]
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
