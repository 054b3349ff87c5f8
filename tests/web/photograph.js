// Takes a picture of the regatta under way, for its thumbnail. Usage: node photograph.js FILE.png
import { PAGE, launch } from "./harness.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 896, height: 504 } });
await page.goto(`${PAGE}regatta/`);
await page.evaluate(async () => (window.game = await import("./game.js")));
await page.getByRole("button", { name: "Sail" }).click();
await page.evaluate(() => {
  for (let i = 0; i < 600; i++) window.game.sea.advance(1 / 60, window.game.step);
});
await page.waitForTimeout(8000);
await page.screenshot({ path: process.argv[2], timeout: 120000 });
await browser.close();
