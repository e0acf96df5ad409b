// Loaded before jev-browser, which has no setting for which browser to start.
import { chromium } from "playwright";

const launch = chromium.launch.bind(chromium);

/** @param {import("playwright").LaunchOptions} [options] */
chromium.launch = (options) => launch({ ...options, executablePath: process.env.BENCH_CHROMIUM });
