// Models that several suites use.
import { read } from "./ide.mjs";

export const crossing = read("examples/crossing.moxi");
/** Its second query keeps `bmc` busy for ever. */
export const endless = read("tests/api/tasks/endless.moxi");

/** A run ends at 2, and nothing else does. */
export const stairs = `
(define-system stairs :input ((climb Bool)) :output ((floor Int))
  :init (= floor 0)
  :trans (and (< floor 2) (= floor' (ite climb (+ floor 1) floor))))
(check-system stairs :reachable (at_top (= floor 2)) :query (top (at_top)))`;

/** The level rises by 3 while the pump runs, and the pump stops one step late. */
export const basin = `(define-system basin :input ((pump Bool)) :output ((level Int))
  :init (= level 50)
  :trans (= level' (ite pump (+ level 3) (- level 1))))
(define-system switch :input ((level Int)) :output ((pump Bool))
  :init pump :trans (= pump' (< level 60)))
(define-system works :output ((level Int) (pump Bool))
  :subsys (plant (basin pump level)) :subsys (control (switch level pump)))
(check-system works :reachable (spilling (and pump (> level 63))) :query (spills (spilling)))`;

/** It counts from 0 to `last` and starts again, so it has `last` + 1 states and misses its goal. */
export function cycle(last) {
  return `(define-system cycle :output ((n (_ BitVec 48))) :init (= n (_ bv0 48))
  :trans (= n' (ite (= n (_ bv${last} 48)) (_ bv0 48) (bvadd n (_ bv1 48)))))
(check-system cycle :reachable (beyond (= n (_ bv${last + 9} 48))) :query (escapes (beyond)))`;
}

/** The only trace has `steps` steps, and `width` variables that mostly differ from step to step. */
export function longAndWide(steps, width) {
  const others = Array.from({ length: width - 1 }, (_, at) => at + 1);
  const variables = others.map((at) => (at % 3 ? `(v${at} (_ BitVec 12))` : `(v${at} Bool)`));
  const values = others.map((at) =>
    at % 3
      ? `(= v${at} (bvadd (bvlshr n (_ bv${at % 4} 12)) (_ bv${at} 12)))`
      : `(= v${at} (= ((_ extract ${at % 4} ${at % 4}) n) #b1))`,
  );
  return `(define-system wide :output ((n (_ BitVec 12)) ${variables.join(" ")})
  :init (= n #x000) :trans (= n' (bvadd n #x001)) :inv (and ${values.join("\n")}))
(check-system wide :reachable (done (= n (_ bv${steps - 1} 12))) :query (far (done)))`;
}

/** A valid model of at least `bytes`, which ends in a newline. */
export function large(bytes) {
  let text = "";
  for (let at = 0; text.length < bytes; at++)
    text += `(define-fun f${at} ((a Int)) Int\n  (ite (< a ${at}) (+ a 1) (- a ${at}))) ; helper\n`;
  return `${text}${stairs}\n`;
}
