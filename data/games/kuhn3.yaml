# yaml-language-server: $schema=../game.schema.json
format_version: 1
game: kuhn3
summary: >
  Kuhn poker for three players with four cards. After a bet, each of the others calls or folds.
mode: competitive
num_players: 3

constants:
  RANK: {J: 1, Q: 2, K: 3, A: 4}

state:
  zones:
    deck: {visibility: hidden, shuffled: true, init: [J, Q, K, A]}
    hand: {owner: player, visibility: owner}
  vars:
    stake: {scope: player, type: int, init: 1}
    waiting: {type: int, init_x: "len(players)", note: how many players have still to act}
    turn: {type: ref, init: 0}
  derived:
    winner:
      text: the best card among those who put in the most
      x: "max((stake[p], RANK[hand[p][0]], p) for p in players)[2]"

flow:
  kind: sequence
  children:
    - kind: loop
      over_x: players
      as: turn
      until_x: "all(hand)"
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
      - {op: draw, from: deck, to: "hand[turn]"}
  pass:
    effect:
      - {op: add, var: waiting, amount: -1}
  bet:
    effect:
      - {op: set, var: waiting, value_x: "len(players) - 1 if max(stake) == 1 else waiting - 1"}
      - {op: add, var: "stake[turn]", amount: 1}

end:
  - if_x: "waiting == 0"
    returns_x: "[(sum(stake) if p == winner else 0) - stake[p] for p in players]"
