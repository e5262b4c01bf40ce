"""Scripts that judge a page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"

SERIOUS_FINDINGS = """axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => [id, nodes[0].html]))"""

# A blank canvas has one colour; smoothed lines and letters bring dozens.
EVERY_PANEL_IS_DRAWN = """() => [...document.querySelectorAll(".stage .frame")].every(frame => {
    const canvas = frame.querySelector("canvas");
    if (!canvas) return frame.innerText.length > 20;
    if (!canvas.width || !canvas.height) return false;
    const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const colours = new Set();
    const isDrawn = new Uint32Array(data.buffer).some(pixel => colours.add(pixel).size > 20);
    return isDrawn && frame.querySelector("[role=img]").ariaLabel.length > 10;
})"""

FITS = """() => {
    const {scrollWidth, scrollHeight} = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight;
}"""
