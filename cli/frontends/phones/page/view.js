// What the program sends and takes: see view_json.py and guest.py. Every string is ready to show.

/**
 * @typedef {{rank: string, suit: string | null, shows?: Card | null, held?: number | null}} Card
 *   A joker `shows` what it was named as. A rank to bomb has no suit, and says how many are `held`.
 * @typedef {Card & {key: string, label: string, remark: string, playable: boolean | null, given: boolean}} HeldCard
 * @typedef {{by: string, cards: Card[], beaten: boolean, gift: boolean}} Play
 *
 * @typedef {{name: string, bot: boolean, colour: number, title: string | null}} Person
 * @typedef {{person: Person, short: string, cards: number | null, status: string, label: string, inTurn: boolean, resting: boolean}} Seat
 * @typedef {{person: Person, me: boolean, status: string, place?: number, points?: string, score?: string, ready?: string | null}} Row
 * @typedef {{title: string, won: boolean, rows: Row[], notes: string[]}} Board
 *
 * @typedef {{text: string, tone: string}} Line
 * @typedef {{number: number, headline: string, text: string}} Banner
 */

/**
 * @typedef {object} Offer
 * @property {number} id It holds for this view alone.
 * @property {string} label
 * @property {"move" | "main" | "side" | "tool" | "above" | "menu"} place
 * @property {boolean} enabled
 * @property {boolean} [urged] It is the thing to press now.
 * @property {boolean | null} chosen Set for one of several ways to play the picked cards.
 * @property {boolean} needsText
 * @property {{id: number, label: string}[]} choices
 */

/**
 * @typedef {object} View
 * @property {[string, number]} version
 * @property {boolean} ended The program is closing.
 * @property {string} heading
 * @property {{person: Person, status: string}} me
 * @property {Board | null} board It covers the felt between rounds.
 * @property {Seat[]} seats The others, clockwise from this player's left.
 * @property {Play[]} pile Oldest first.
 * @property {string} pileLabel
 * @property {boolean} dealing
 * @property {boolean} revolution
 * @property {string[]} conditions
 * @property {boolean} myTurn
 * @property {string} prompt
 * @property {Line | null} note
 * @property {string} call What the table asks this player, who is free to ignore it.
 * @property {number | null} secondsLeft
 * @property {[number, number] | null} progress
 * @property {boolean} namesBomb
 * @property {HeldCard[]} hand
 * @property {string[]} picked
 * @property {Offer[]} offers
 * @property {{text: string, yes: string} | null} question
 * @property {string[]} rules
 * @property {(Line & {number: number, aloud: string})[]} log
 * @property {Banner[]} banners
 * @property {string[]} review The coach's lines on the last round, once they are asked for and ready.
 * @property {number} bells How many times this player has been called.
 */

/**
 * @typedef {{kind: "picked", cards: string[]}
 *   | {kind: "pressed", offer: number, cards: string[], text: string}
 *   | {kind: "decided", yes: boolean}
 *   | {kind: "wrote", text: string}} Input
 */

export {};
