"""The pinned packages that run Python in a browser."""

from generator.host.downloads import Pin

# 314.0.8 has dropped the guard that keeps iOS off wasm-gc, where it crashes. static/browser/python.js relies on it.
PYODIDE = Pin("npm", "pyodide", "314.0.7", "66b7949e5a0cba2250b586d7e368bf12fb482800748d182c4618254b685ffaa0")
RESVG = Pin("npm", "@resvg/resvg-wasm", "2.6.2", "ff51acbb5ee0074601b75c3bea9226a18d346752af787f6d2d3adcdd98493d71")
BROTLI = Pin("npm", "brotli-dec-wasm", "2.3.2", "5006ea904407e2f44ad6616100de196c39af591b772f764ba66fdd720b5d2ab5")
CALAMINE = Pin("pip", "python-calamine", "0.11.0", "8cb9411f6507e603e0591ee763bd2fc7450e3ebd4f679bec089d89cdefad7e59")
# Those with compiled code, and what must match them.
WHEELS = (
    Pin("pip", "pydantic", "2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    Pin("pip", "pydantic-core", "2.50.5", "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"),
    Pin("pip", "chardet", "7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    Pin("pip", "uharfbuzz", "0.57.0", "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541"),
    Pin("pip", "annotated-types", "0.8.0", "f072f4d804ea359e4eaf198b1af7a8b0943881a87f31bb764f8bf219bb9419e0"),
    Pin("pip", "typing-extensions", "4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
    Pin("pip", "typing-inspection", "0.4.5", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
)
