"""A test case that has the page open in headless Chromium, from a file, and uses it as a person would."""
import json
import os
import shutil
import threading
from http.server import ThreadingHTTPServer

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.support.tool import ROOT, ToolTest

PAGE = ROOT / "build/ttt.html"
QUIET = ("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
         "--disable-component-update --disable-sync").split()


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in QUIET + ["--no-sandbox"] * (os.getuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class PageTest(ToolTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_chromium()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        super().setUp()
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior",
                                     {"behavior": "allow", "downloadPath": str(self.folder / "saved")})
        self.set_width(1200)
        self.requests()
        self.browser.get(PAGE.as_uri())

    def tearDown(self):
        """Whatever a test did, the page asked for nothing, and the browser refused it nothing."""
        self.assertEqual([url for url in self.requests() if not url.startswith(("blob:", "data:", PAGE.as_uri()))], [])
        self.assertEqual([entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], [])

    def requests(self):
        """The addresses that were asked for since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def serve(self, handler):
        """Starts a web server on this machine, and returns its address."""
        server = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def set_width(self, width, height=900):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                     {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def find(self, css):
        return self.browser.find_element(By.CSS_SELECTOR, css)

    def all(self, css):
        return self.browser.find_elements(By.CSS_SELECTOR, css)

    def text(self, css):
        return self.find(css).text

    def until(self, condition):
        return WebDriverWait(self.browser, 40, poll_frequency=0.02).until(lambda _: condition())

    def settle(self):
        """Waits until no command is running."""
        self.until(lambda: self.browser.execute_script("return document.querySelector('#busy').hidden"))

    def drop(self, *paths, wait=True):
        """Drags files or folders onto the page, as from the desktop."""
        self.browser.execute_script("document.querySelector('#verdict').replaceChildren()")
        for kind in "dragEnter", "dragOver", "drop":
            self.browser.execute_cdp_cmd("Input.dispatchDragEvent", {
                "type": kind, "x": 100, "y": 100,
                "data": {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}})
        if wait:
            self.until(lambda: self.text("#verdict"))

    def press(self, label):
        """Clicks the first button that can be seen and whose text starts so."""
        buttons = self.browser.find_elements(By.XPATH, f'//button[starts-with(normalize-space(), "{label}")]')
        self.click(next(button for button in buttons if button.is_displayed()))

    def click(self, element):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        self.settle()

    def choose(self, css, value):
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
        return self.browser.execute_script(
            "return [...document.querySelectorAll('#answer tbody tr')]"
            ".map((row) => [...row.cells].map((cell) => cell.textContent))")

    def save(self, what, name):
        self.click(self.find("#save-tab"))
        self.press(f"Save the {what}")
        path = self.folder / "saved" / name
        self.until(lambda: path.exists() and path.stat().st_size and not list(path.parent.glob("*.crdownload")))
        return path
