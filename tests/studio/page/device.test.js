// Which devices and apps the page recognises.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isInsideApp, isIos } from "../../../generator/studio/static/device.js";

const WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)";
const IPHONE = `Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) ${WEBKIT}`;
const MAC = `Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) ${WEBKIT}`;
const android = (device, more = "") =>
  `Mozilla/5.0 (Linux; Android 10; ${device}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Mobile Safari/537.36${more}`;

for (const [name, device, expected] of [
  ["Safari on an iPhone", { userAgent: `${IPHONE} Version/18.3 Mobile/15E148 Safari/604.1` }, [true, false]],
  ["Chrome on an iPhone", { userAgent: `${IPHONE} CriOS/130.0 Mobile/15E148 Safari/604.1` }, [true, false]],
  ["an iPhone's home screen", { userAgent: `${IPHONE} Mobile/15E148`, standalone: true }, [true, false]],
  ["an iPhone's web view", { userAgent: `${IPHONE} Mobile/15E148`, standalone: false }, [true, true]],
  ["an iPhone app that says Safari", { userAgent: `${IPHONE} Snapchat/13.1 (like Safari/8620)` }, [true, true]],
  ["an iPad", { userAgent: `${MAC} Version/18.3 Safari/605.1.15`, maxTouchPoints: 5 }, [true, false]],
  ["an iPad's web view", { userAgent: MAC, maxTouchPoints: 5 }, [true, true]],
  ["a Mac", { userAgent: `${MAC} Version/18.3 Safari/605.1.15`, maxTouchPoints: 0 }, [false, false]],
  ["Chrome on Android", { userAgent: android("K"), maxTouchPoints: 5 }, [false, false]],
  ["Android's web view", { userAgent: android("SM-A105F; wv") }, [false, true]],
  ["an Android app with a name", { userAgent: android("K", " [FB_IAB/FB4A;FBAV/480.0;]") }, [false, true]],
]) {
  test(name, () => {
    Object.defineProperty(globalThis, "navigator", { value: device, configurable: true });
    globalThis.window = {};
    assert.deepEqual([isIos(), isInsideApp()], expected);
  });
}
