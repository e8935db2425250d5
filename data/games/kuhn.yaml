# yaml-language-server: $schema=../game.schema.json
format_version: 1
game: kuhn
summary: >
  Kuhn's poker of 1950: three cards, one each, and at most one bet.
mode: competitive
num_players: 2

constants:
  ANTE: 1
  BET: 1
  RANK: {J: 1, Q: 2, K: 3}

state:
  zones:
    deck: {visibility: hidden, shuffled: true, init: [J, Q, K]}
    hand: {owner: player, visibility: owner}
  vars:
    stake: {scope: player, type: number, init: ANTE}
    moves: {type: list, init: []}
    turn: {type: ref, init: 0}
  derived:
    best: {text: the player with the higher card, x: "0 if RANK[hand[0][0]] > RANK[hand[1][0]] else 1"}

flow:
  kind: sequence
  children:
    - {kind: step, do: deal}
    - kind: loop
      over_x: players
      as: turn
      children:
        - {kind: step, actor_x: turn, do: [pass, bet]}

actions:
  deal:
    effect:
      - {op: draw, from: deck, to: "hand[0]"}
      - {op: draw, from: deck, to: "hand[1]"}
  pass:
    text: check, or fold to a bet
    effect:
      - {op: set, var: moves, value_x: "moves + ['pass']"}
  bet:
    text: bet, or call a bet
    effect:
      - {op: add, var: "stake[turn]", amount: BET}
      - {op: set, var: moves, value_x: "moves + ['bet']"}

end:
  - id: fold
    if_x: "moves[-2:] == ['bet', 'pass']"
    returns_x: "[-ANTE if p == turn else ANTE for p in players]"
  - id: showdown
    if_x: "moves[-2:] in (['pass', 'pass'], ['bet', 'bet'])"
    returns_x: "[stake[1 - p] if p == best else -stake[p] for p in players]"
