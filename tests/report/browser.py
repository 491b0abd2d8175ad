"""Drives headless Chromium through its DevTools pipe."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any


class Browser:
    """One tab of the Chromium whose Debian packages are unpacked under `root`."""

    def __init__(self, root: Path, scratch: Path) -> None:
        libraries = ["usr/lib", "lib"]
        libraries = [f"{root}/{folder}/x86_64-linux-gnu" for folder in libraries]
        fonts = scratch / "fonts.conf"
        fonts.write_text(f"<fontconfig><dir>{root}/usr/share/fonts</dir></fontconfig>")
        self._process = subprocess.Popen(
            [
                # Chromium reads commands from descriptor 3, and answers on 4.
                *("sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"),
                root / "usr/lib/chromium/chromium-headless-shell",
                "--remote-debugging-pipe",
                f"--user-data-dir={scratch}/profile",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-gpu",
                "--disable-quic",
                "--disable-sync",
                "--no-first-run",
                *(["--no-sandbox"] if os.geteuid() == 0 else []),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                "FONTCONFIG_FILE": str(fonts),
                "HOME": str(scratch),
                "LD_LIBRARY_PATH": ":".join([*libraries, libraries[0] + "/pulseaudio"]),
            },
        )
        self._session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", **tab, flatten=True)
        for domain in ("Log", "Network", "Page", "Runtime"):
            self.call(f"{domain}.enable")

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout
        text = bytearray()
        while (byte := self._process.stdout.read(1)) != b"\0":
            if not byte:
                raise EOFError("Chromium has exited")
            text += byte
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: object) -> Any:
        assert self._process.stdin
        request = {"id": 1, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (answer := self._receive()):
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def heard(self, method: str) -> list[Any]:
        """The parameters of each such event since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, scheme: str = "light", width: int = 1400) -> None:
        self.call(
            "Emulation.setEmulatedMedia",
            features=[{"name": "prefers-color-scheme", "value": scheme}],
        )
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=900,
            deviceScaleFactor=1,
            mobile=False,
        )
        self.events.clear()
        self.call("Page.navigate", url=page.as_uri())
        while not self.heard("Page.loadEventFired"):
            self._receive()

    def evaluate(self, expression: str) -> Any:
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True
        )
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"]["description"])
        return answer["result"].get("value")

    def texts(self, selector: str) -> Any:
        """The text of each matching element that is shown."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})]"
            ".filter(e => e.checkVisibility()).map(e => e.innerText)"
        )

    def click(self, selector: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).click()")

    def type(self, selector: str, text: str) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).focus()")
        self.call("Input.insertText", text=text)

    def close(self) -> None:
        # Chromium exits when its pipe closes.
        self._process.communicate()
