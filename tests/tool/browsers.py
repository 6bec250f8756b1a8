"""Starts the browsers in which the report is tested."""

import os
import shutil
import subprocess

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.webkitgtk.service import Service as WebKitService

CHROMIUM_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                  "--disable-sync", "--disable-background-networking",
                  "--disable-component-update", "--disable-dev-shm-usage"]


def start_chromium(clean_up):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in CHROMIUM_FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    browser = webdriver.Chrome(options=options,
                               service=ChromeService(shutil.which("chromedriver")))
    clean_up(browser.quit)
    return browser


def start_webkit(clean_up):
    """Safari's engine. It has no headless mode, so it gets a screen of its own."""
    screen = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24"],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    clean_up(screen.communicate)
    clean_up(screen.terminate)
    environment = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}",
                   "WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    service = WebKitService(shutil.which("WebKitWebDriver"), log_path=os.devnull, env=environment)
    service.start()
    clean_up(service.stop)
    options = webdriver.WebKitGTKOptions()
    options.capabilities.pop("platform", None)  # Selenium warns about its own default.
    browser = webdriver.Remote(service.service_url, options=options)
    clean_up(browser.quit)
    return browser
