// The shapes of what mod.rs packs. This file is for the type checker, and is not in the page.

/**
 * @typedef {Map<number, number[]>} Lists Lists of integers, by key.
 * @typedef {{name: string, format: "int" | "text" | "ref", columns: number, saved?: boolean}} Field
 * @typedef {{depth: number, text: number, source: number, running: boolean,
 *   goal: [number, string] | null, next_round: number | null}} Step
 * @typedef {{text: number, object: number, by: number, source: number, notable: boolean,
 *   area?: number[]}} GameEvent
 * @typedef {{index: number, frame: number, by: number, source: number}} Writer
 * @typedef {{id: number, x: number, y: number, rows: number[], depth: number}} Sprite
 *
 * @typedef {object} Index
 * @property {string} title
 * @property {string | null} notice
 * @property {number[][]} palette
 * @property {number} cycle_limit
 * @property {number} frame_rate
 * @property {number[]} cycles
 * @property {number[]} loading_frames
 * @property {Record<number, GameEvent[]>} events
 * @property {Field[]} globals
 * @property {{name: string, fields: Field[], fixed: boolean}[]} kinds
 * @property {string[]} texts
 * @property {Step[]} steps
 * @property {number[][]} rounds The steps of each loop's body.
 * @property {number[][]} shapes The rows of each sprite's opaque pixels.
 * @property {[number, number][]} lines The texts of each line that spends cycles: script and source.
 *
 * @typedef {Awaited<ReturnType<typeof loadRun>>} Run
 *
 * @typedef {object} Moment All that the panels show of one frame.
 * @property {Run} run
 * @property {number} frame
 * @property {number | null} selected
 * @property {(history: HistoryName) => Lists} now
 * @property {(history: HistoryName) => Lists} before
 *
 * @typedef {typeof HISTORIES[number]} HistoryName
 */
