# yaml-language-server: $schema=../game.schema.json
format_version: 1
game: half_street
summary: >
  Like kuhn_n, but a check by player 1 ends the betting. With many cards it approaches
  von Neumann's poker.
mode: competitive
num_players: 2

constants:
  CARDS: 3
  ANTE: 1
  BET: 1

state:
  zones:
    deck: {visibility: hidden, shuffled: true, init_x: "range(1, CARDS + 1)"}
    hand: {owner: player, visibility: owner}
  vars:
    stake: {scope: player, type: number, init: ANTE}
    moves: {type: list, init: []}
    turn: {type: ref, init: 0}
  derived:
    best: {text: the player with the higher card, x: "0 if hand[0][0] > hand[1][0] else 1"}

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
    if_x: "moves in (['pass'], ['bet', 'bet'])"
    returns_x: "[stake[1 - p] if p == best else -stake[p] for p in players]"
