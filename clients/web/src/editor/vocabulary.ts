// The words of MoXI, for highlighting and completion. `${...}` in a template is a field to fill.

export const COMMANDS: [name: string, help: string, template?: string][] = [
  [
    "define-system",
    "a transition system",
    "define-system ${name}\n\t:output ((${x} ${Int}))\n\t:init (= ${x} 0)\n\t:trans (= ${x}' (+ ${x} 1))",
  ],
  [
    "check-system",
    "questions about a system",
    "check-system ${name}\n\t:reachable (${goal} ${true})\n\t:query (${question} (${goal}))",
  ],
  ["declare-enum-sort", "a sort of named values", "declare-enum-sort ${Name} (${first second})"],
  ["define-fun", "a name for a term", "define-fun ${name} ((${x} ${Int})) ${Bool} ${true}"],
  ["define-const", "a name for a value"],
  ["define-sort", "a name for a sort"],
  ["declare-const", "an unknown value, fixed for a run"],
  ["declare-fun", "an unknown function, fixed for a run"],
  ["declare-sort", "a sort with unknown values"],
  ["declare-datatype", "a sort with constructors"],
  ["declare-datatypes", "sorts with constructors"],
  ["set-logic", "the theories in use"],
];

export const ATTRIBUTES: [name: string, help: string][] = [
  [":input", "variables that the environment sets"],
  [":output", "variables that others can see"],
  [":local", "private variables"],
  [":init", "holds in the first state"],
  [":trans", "holds from each state to the next"],
  [":inv", "holds in every state"],
  [":subsys", "an instance of another system"],
  [":reachable", "a condition to reach"],
  [":assumption", "a condition taken to hold always"],
  [":fairness", "a condition that holds again and again"],
  [":current", "a condition in place of :init"],
  [":query", "asks for a run that meets conditions"],
  [":queries", "several queries with shared constants"],
];

export const SORTS = ["Bool", "Int", "Real", "BitVec", "Array"];

export const OPERATORS = `not and or xor => = != distinct ite let match as const _
  + - * / div mod abs < <= > >= to_real to_int is_int divisible select store
  bvnot bvneg bvand bvor bvxor bvnand bvnor bvxnor bvadd bvsub bvmul bvudiv bvurem bvsdiv bvsrem
  bvsmod bvshl bvlshr bvashr bvcomp bvult bvule bvugt bvuge bvslt bvsle bvsgt bvsge
  concat extract zero_extend sign_extend repeat rotate_left rotate_right bv2nat int2bv`.split(
  /\s+/,
);
