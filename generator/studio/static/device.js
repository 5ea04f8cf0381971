// What the device and its browser cannot be asked directly, read from the names that they give themselves.

// Android marks an app's web view with "wv". The others are apps that give their own name.
const APP_NAMES =
  /; wv\)|\b(FBAN|FBAV|FB_IAB|Instagram|Snapchat|musical_ly|Line\/|MicroMessenger|LinkedInApp|GSA\/|WAiOS|WA4A)/;

// An iPad calls itself a Mac, but no Mac has a touch screen.
export const isIos = () =>
  /iPad|iPhone|iPod/.test(navigator.userAgent) ||
  (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

// Whether the page shows in a messenger or another app, which has a storage of its own and may save no files.
export function isInsideApp() {
  if (APP_NAMES.test(navigator.userAgent) || "TelegramWebviewProxy" in window) return true;
  // On iOS every browser says "Safari". A web view does not, and neither does a page on the home screen.
  const isOnHomeScreen = "standalone" in navigator && navigator.standalone;
  return isIos() && !navigator.userAgent.includes("Safari/") && !isOnHomeScreen;
}

// Whether the browser has promised not to delete this site's games by itself.
export const isStorageLasting = async () => Boolean(await navigator.storage?.persisted?.().catch(() => false));
