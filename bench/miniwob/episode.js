// @ts-check
// Added to each task's page. It starts one seeded episode with no time limit, hides
// the scoreboard, and tells the server what was asked and how it ended.

/**
 * @typedef {object} Core
 * @property {number} EPISODE_MAX_TIME
 * @property {() => void} startEpisodeReal
 * @property {() => string | {utterance: string}} getUtterance
 * @property {(reward: number, ...rest: unknown[]) => void} endEpisode
 * @property {() => void} countdownTimer
 */

addEventListener("load", () => {
  const page = /** @type {{core: Core, Math: {seedrandom(seed: string): void}}} */ (/** @type {unknown} */ (window));
  const { core } = page;

  /**
   * Synchronous, so that the server knows before the agent's action returns.
   * @param {string} what
   * @param {string} body
   */
  const tell = (what, body) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/episode/${what}`, false);
    request.send(body);
  };

  const end = core.endEpisode;
  core.endEpisode = (reward, ...rest) => {
    tell("reward", String(reward));
    end(reward, ...rest);
  };
  core.EPISODE_MAX_TIME = 1e9;
  core.countdownTimer = () => {};
  for (const id of ["reward-display", "click-canvas"]) {
    document.getElementById(id)?.style.setProperty("display", "none");
  }
  page.Math.seedrandom(new URLSearchParams(location.search).get("seed") ?? "");
  core.startEpisodeReal();
  const asked = core.getUtterance();
  tell("utterance", typeof asked === "string" ? asked : asked.utterance);
});
