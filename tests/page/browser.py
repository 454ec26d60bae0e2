"""A test case that has the page open from a file, in the browser that TTT_BROWSER names, and uses it as people do."""
import json
import os
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support.tool import ROOT, TTT, ToolTest

PAGE = ROOT / "build/ttt.html"
IS_FIREFOX = os.environ.get("TTT_BROWSER") == "firefox"
QUIET = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()

chromium_only = unittest.skipIf(IS_FIREFOX, "it is about Chromium")


class Chromium(webdriver.Chrome):
    def __init__(self, downloads):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in QUIET + ["--no-sandbox"] * (os.getuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        super().__init__(service=ChromiumService(shutil.which("chromedriver")), options=options)
        self.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(downloads)})

    def set_size(self, width, height):
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                             {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def drop(self, paths):
        for kind in "dragEnter", "dragOver", "drop":
            self.execute_cdp_cmd("Input.dispatchDragEvent", {
                "type": kind, "x": 100, "y": 100, "data": {"items": [], "files": paths, "dragOperationsMask": 1}})

    def requests(self):
        """The addresses that were asked for since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]


class Firefox(webdriver.Firefox):
    def __init__(self, downloads):
        options = webdriver.FirefoxOptions()
        options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        super().__init__(service=FirefoxService(shutil.which("geckodriver"), log_path=os.devnull), options=options)

    def set_size(self, width, height):
        self.set_window_size(width, height)

    def drop(self, paths):
        """Its driver cannot drag, nor hand over a folder. So an input fetches the files, and they get their paths."""
        files = [(file, str(file.relative_to(Path(path).parent))) for path in paths
                 for file in [Path(path), *Path(path).rglob("*")] if file.is_file()]
        carrier = self.execute_script("return document.body.appendChild(Object.assign("
                                      "document.createElement('input'), {type: 'file', multiple: true}))")
        carrier.send_keys("\n".join(str(file) for file, _ in files))
        self.execute_script("""
            const [carrier, paths] = arguments, items = [...carrier.files].map((file, at) => ({
                webkitGetAsEntry: () => null,
                getAsFile: () => Object.defineProperty(file, "webkitRelativePath", {value: paths[at]}),
            }));
            carrier.remove();
            document.dispatchEvent(Object.assign(new Event("drop"), {dataTransfer: {types: ["Files"], items}}));
            """, carrier, [path for _, path in files])

    def requests(self):
        return []  # its driver does not tell; the test of the policy covers that


class PageTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.downloads = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = (Firefox if IS_FIREFOX else Chromium)(cls.downloads)
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.browser.set_size(1200, 900)
        self.browser.requests()
        self.open(PAGE.as_uri())

    def open(self, address):
        self.browser.get("about:blank")
        self.browser.get(address)
        self.js("""window.mishaps = [];
            for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"])
                addEventListener(kind, (event) => mishaps.push(`${kind}: ${event.message ?? event.reason}`));""")

    def tearDown(self):
        """Whatever a test did, the page asked for nothing, and nothing went wrong in it."""
        own = "about:", "blob:", "data:", PAGE.as_uri()
        self.assertEqual([url for url in self.browser.requests() if not url.startswith(own)], [])
        self.assertEqual(self.js("return mishaps"), [])

    def js(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def serve(self, handler):
        """Starts a web server on this machine, and returns its address."""
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def find(self, css):
        return self.browser.find_element(By.CSS_SELECTOR, css)

    def all(self, css):
        return self.browser.find_elements(By.CSS_SELECTOR, css)

    def text(self, css):
        return self.find(css).text

    def until(self, condition):
        return WebDriverWait(self.browser, 40, poll_frequency=0.02).until(lambda _: condition())

    def value_of(self, css):
        return self.find(css).get_attribute("value")

    def chosen_in(self, css):
        return Select(self.find(css)).first_selected_option.text

    def focused(self):
        return self.browser.switch_to.active_element

    def settle(self):
        """Waits until no command is running."""
        self.until(lambda: self.js("return document.querySelector('#busy').hidden"))

    def drop(self, *paths, wait=True):
        """Drags files or folders onto the page, as from the desktop."""
        self.js("document.querySelector('#verdict').replaceChildren()")
        self.browser.drop(list(map(str, paths)))
        if wait:
            self.until(lambda: self.text("#verdict"))

    def press(self, label):
        """Clicks the first button that can be seen and whose text starts so."""
        buttons = self.browser.find_elements(By.XPATH, f'//button[starts-with(normalize-space(), "{label}")]')
        self.click(next(button for button in buttons if button.is_displayed()))

    def click(self, element):
        self.js("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def choose(self, css, value):
        self.js("arguments[0].scrollIntoView({block: 'center'})", self.find(css))
        Select(self.find(css)).select_by_value(value)
        self.settle()

    def type(self, css, *keys):
        self.find(css).clear()
        self.find(css).send_keys(*keys)

    def read_with(self, flags):
        self.type("#flags", flags)
        self.press("Read again")

    def ask(self, query):
        """The rows that the SQL tab shows."""
        self.press("SQL")
        self.type("#sql", query)
        self.press("Run")
        return self.js(
            "return [...document.querySelectorAll('#answer tbody tr')]"
            ".map((row) => [...row.cells].map((cell) => cell.textContent))")

    def marks(self):
        """The board in the viewer, in standard form."""
        return "".join((cell.get_attribute("class").split() + ["."])[0] for cell in self.all("#step-board span"))

    def save(self, what):
        """Saves the report, the database or the command, and returns where it is."""
        self.click(self.find("#save-tab"))
        self.press(f"Save the {what}")

        def finished():
            paths = list(self.downloads.iterdir())
            is_whole = len(paths) == 1 and paths[0].suffix in (".html", ".db", ".sh") and paths[0].stat().st_size
            return is_whole and paths[0]
        (self.folder / "saved").mkdir(exist_ok=True)
        path = self.until(finished)
        return Path(shutil.move(path, self.folder / "saved" / path.name))

    def run_saved_command(self):
        subprocess.run(["sh", "-e", self.save("command")], cwd=self.folder, check=True, capture_output=True,
                       env={"PATH": f"{Path(TTT).parent}:/bin"})
