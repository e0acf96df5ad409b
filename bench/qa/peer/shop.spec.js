// The journeys of ../shop.qa.yaml, step for step.
import { expect, test } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */

/** @type {(page: Page, name: string) => Promise<void>} */
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
/** @type {(page: Page, text: string) => Promise<void>} */
const shows = (page, text) => expect(page.locator("body")).toContainText(text, { useInnerText: true });
/** @type {(page: Page, text: string) => Promise<void>} */
const lacks = (page, text) => expect(page.locator("body")).not.toContainText(text, { useInnerText: true });

for (let n = 1; n <= Number(process.env.BENCH_COPIES); n++) {
  test(`Search ${n}`, async ({ page }) => {
    await page.goto("/");
    await page.getByLabel("Search products").fill("kettle");
    await press(page, "Search");
    await shows(page, "Showing 1 product");
    await shows(page, "Gooseneck Kettle");
    await lacks(page, "Stoneware Mug");
  });

  test(`Browse ${n}`, async ({ page }) => {
    await page.goto("/");
    await follow(page, "Tea");
    await shows(page, "Tea Caddy");
    await lacks(page, "Burr Grinder");
    await follow(page, "Cast Iron Teapot");
    await expect(page).toHaveURL("/products/teapot");
    await shows(page, "$58.00");
  });

  test(`Cart ${n}`, async ({ page }) => {
    await page.goto("/");
    await follow(page, "Stoneware Mug");
    await page.getByLabel("Quantity").fill("2");
    await press(page, "Add to cart");
    await shows(page, "Added 2 × Stoneware Mug");
    await follow(page, "Cart");
    await shows(page, "Total $41.00");
    await expect(page.getByLabel("Quantity")).toHaveValue("2");
  });

  test(`Coupon ${n}`, async ({ page }) => {
    await page.goto("/products/grinder");
    await press(page, "Add to cart");
    await shows(page, "Added 1 × Burr Grinder");
    await follow(page, "Cart");
    await page.getByLabel("Coupon").fill("WELCOME10");
    await press(page, "Apply");
    await shows(page, "Total $108.00");
    await page.getByLabel("Gift wrap").check();
    await shows(page, "Total $112.00");
    await expect(page.getByLabel("Gift wrap")).toBeChecked();
  });

  test(`Sign in ${n}`, async ({ page }) => {
    await page.goto("/sign-in");
    await page.getByLabel("Email").fill("demo@example.com");
    await page.getByLabel("Password").fill("steep-4-minutes");
    await press(page, "Sign in");
    await shows(page, "Hello, Demo customer");
    await follow(page, "Orders");
    await expect(page).toHaveURL("/orders");
    await press(page, "Sign out");
    await lacks(page, "Hello,");
  });
}
