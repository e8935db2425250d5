# yaml-language-server: $schema=../game.schema.json
format_version: 1
game: leduc
summary: >
  Leduc hold'em (Southey et al., 2005), with OpenSpiel's rules. Six cards, one each, and one
  more face up between two rounds of betting. A pair with it wins; otherwise the higher card.
  Suits never matter, so the cards have none.
mode: competitive
num_players: 2

constants:
  ANTE: 1
  BETS: [2, 4]  # in the first round, and in the second
  MAX_RAISES: 2  # in a round, counting the first bet
  RANK: {J: 1, Q: 2, K: 3}

state:
  zones:
    deck: {visibility: hidden, shuffled: true, init: [J, J, Q, Q, K, K]}
    hand: {owner: player, visibility: owner}
    board: {visibility: public}
  vars:
    stake: {scope: player, type: number, init: ANTE}
    raises: {type: int, init: 0}
    moves: {type: int, init: 0, note: in this round}
    folded: {type: bool, init: false}
    turn: {type: ref, init: 0}
  derived:
    round_over: {x: "moves >= 2 and stake[0] == stake[1]"}
    strength: {x: "[RANK[hand[p][0]] + (100 if hand[p] == board else 0) for p in players]"}

flow:
  kind: sequence
  children:
    - {kind: step, do: deal}
    - &betting
      kind: loop
      over_x: players
      as: turn
      until_x: round_over
      children:
        - {kind: step, actor_x: turn, do: [fold, call, raise]}
    - {kind: step, do: flop}
    - *betting

actions:
  deal:
    effect:
      - {op: draw, from: deck, to: "hand[0]"}
      - {op: draw, from: deck, to: "hand[1]"}
  flop:
    effect:
      - {op: draw, from: deck, to: board}
      - {op: set, var: raises, value: 0}
      - {op: set, var: moves, value: 0}
  fold:
    if_x: "raises > 0"
    effect:
      - {op: set, var: folded, value: true}
  call:
    text: call, or check if there is no bet
    effect:
      - {op: set, var: "stake[turn]", value_x: "stake[1 - turn]"}
      - {op: add, var: moves, amount: 1}
  raise:
    text: raise, or make the first bet
    if_x: "raises < MAX_RAISES"
    effect:
      - {op: set, var: "stake[turn]", value_x: "stake[1 - turn] + BETS[len(board)]"}
      - {op: add, var: raises, amount: 1}
      - {op: add, var: moves, amount: 1}

end:
  - id: fold
    if_x: folded
    returns_x: "[-stake[turn] if p == turn else stake[turn] for p in players]"
  - id: tie
    if_x: "board and round_over and hand[0] == hand[1]"
    returns_x: "[0, 0]"
  - id: showdown
    if_x: "board and round_over"
    returns_x: "[stake[0], -stake[0]] if strength[0] > strength[1] else [-stake[0], stake[0]]"
