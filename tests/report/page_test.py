"""Checks what a reader sees in the page that --report writes."""

import os
import re
import subprocess
import unittest
from pathlib import Path

from tests.report.browser import Browser

WEFT = Path(os.environ["WEFT"]).absolute()
SCRATCH = Path(os.environ["TEST_TMPDIR"])
MARKUP = "</pre></script><img src=x onerror=alert(1)> &amp; <!--"
NAME = '<b>it\'s "größe".c'
SOURCE = f"""\
// {MARKUP}
void visit(int);
// 3
// 4
// 5
// 6
// 7
void add(float *out, const float *in, int n) {{
  for (int i = 0; i < n; i++)
    out[i] += in[i];
}}

float total(const float *a, int n) {{
  float größe = 0;
  for (int i = 0; i < n; i++) // {MARKUP}
    größe += a[i];
  return größe;
}}

void rows(float (*restrict out)[100], float (*in)[100], int n) {{
  for (int i = 0; i < n; i++)
    for (int j = 0; j < 90; j++)
      out[i][j] = in[i][j] + 1;
}}

void each(void (*f)(const char *, char)) {{
  for (int i = 0; i < 99; i++)
    f("<img src=x>; &lt;", ';');
}}
"""

# For each piece of text, its colour and the colours behind it, nearest first.
COLOURS = """
[...document.querySelectorAll("body *")]
  .filter(e => e.checkVisibility() && e.firstChild?.nodeValue?.trim())
  .map(e => {
    const layers = [getComputedStyle(e).color];
    for (; e; e = e.parentElement) layers.push(getComputedStyle(e).backgroundColor);
    return layers;
  })
"""


def luminance(layers):
    """WCAG's relative luminance of CSS colours that lie over each other."""
    seen = [0, 0, 0]
    for layer in reversed(layers):
        *rgb, alpha = [*map(float, re.findall(r"[\d.]+", layer)), 1][:4]
        scale = 255 if layer.startswith("rgb") else 1
        seen = [
            alpha * top / scale + (1 - alpha) * below
            for top, below in zip(rgb, seen, strict=True)
        ]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in seen
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        (SCRATCH / NAME).write_text(SOURCE)
        subprocess.run(
            [WEFT, "-O2", "--dispatch=x86-64,x86-64-v3", "--report=page.html"]
            + ["-c", NAME],
            cwd=SCRATCH,
            check=True,
        )
        cls.browser = Browser(Path(os.environ["CHROMIUM"]).resolve().parent, SCRATCH)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.browser.open(SCRATCH / "page.html")

    def tearDown(self):
        for trouble in (
            "Log.entryAdded",
            "Page.javascriptDialogOpening",
            "Runtime.exceptionThrown",
        ):
            self.assertEqual(self.browser.heard(trouble), [])

    def shown_loops(self):
        return [int(title.split()[1]) for title in self.browser.texts(".title dd")]

    def test_the_summary_counts_the_loops(self):
        texts = self.browser.texts
        self.assertEqual(texts("h1"), ["weft vectorized 2 of 5 loops"])
        self.assertEqual(texts("#files td"), [NAME, "2", "2"])
        self.assertEqual(texts("#obstacles button"), ["Call", "Recurrence"])

    def test_verdicts_give_the_plan_or_the_remedy(self):
        add, total, *_ = self.browser.texts(".verdict")
        self.assertRegex(
            add,
            r"^Vectorized\nline 9 in add\nPlan\nwidth \d+.*\n"
            r"Variants\nx86-64, x86-64-v3\nGuards\nin and out are a safe distance",
        )
        self.assertRegex(
            total,
            r"Obstacle\nadding to größe in another .* differently\n"
            r"Remedy\nto allow it, .*-ffast-math$",
        )

    def test_each_verdict_stands_beside_its_loop(self):
        boxes = self.browser.evaluate(
            """[...document.querySelectorAll(".row")].map(row => {
              const line = row.querySelector("[data-line]");
              const a = line.getBoundingClientRect();
              const b = row.querySelector(".verdict").getBoundingClientRect();
              return [+line.dataset.line, a.top == b.top, a.right <= b.left];
            })"""
        )
        self.assertEqual(boxes, [[line, True, True] for line in (9, 15, 21, 22, 27)])

    def test_source_text_stays_text(self):
        self.assertEqual(
            self.browser.evaluate(
                '[...document.querySelectorAll("pre")].map(e => e.textContent).join("")'
            ),
            SOURCE,
        )
        self.assertEqual(self.browser.texts("h2"), [NAME])
        self.assertIn(
            """f("<img src=x>; &lt;", ';')""", self.browser.texts(".verdict code")
        )
        self.assertEqual(self.browser.evaluate("document.images.length"), 0)

    def test_the_page_needs_no_other_file(self):
        self.assertEqual(len(self.browser.heard("Network.requestWillBeSent")), 1)

    def test_filters_choose_loops(self):
        self.assertEqual(self.shown_loops(), [9, 15, 21, 22, 27])
        self.browser.click("[value=missed]")
        self.assertEqual(self.shown_loops(), [15, 27])
        self.assertNotIn("out[i] += in[i]", "".join(self.browser.texts("pre")))
        self.browser.type("[type=search]", "ROUND")
        self.assertEqual(self.shown_loops(), [15])
        self.browser.click("[value=vectorized]")
        self.assertEqual(self.browser.texts("main"), ["No loop matches."])
        self.browser.click("#obstacles [value=Call]")
        self.assertEqual(self.shown_loops(), [27])

    def test_text_has_contrast_in_light_and_dark(self):
        for scheme in ("light", "dark"):
            self.browser.open(SCRATCH / "page.html", scheme)
            for layers in self.browser.evaluate(COLOURS):
                ink, ground = luminance(layers), luminance(layers[1:])
                self.assertEqual(ink > ground, scheme == "dark", layers)
                ratio = (max(ink, ground) + 0.05) / (min(ink, ground) + 0.05)
                self.assertGreater(ratio, 4.5, layers)

    def test_a_narrow_window_does_not_scroll_sideways(self):
        self.browser.open(SCRATCH / "page.html", width=400)
        self.assertLessEqual(
            self.browser.evaluate("document.documentElement.scrollWidth"), 400
        )


if __name__ == "__main__":
    unittest.main()
