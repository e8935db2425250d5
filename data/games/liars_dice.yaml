# yaml-language-server: $schema=../game.schema.json
format_version: 1
game: liars_dice
summary: >
  Liar's dice with one die each. The bid 2-3 claims that at least two dice show a 3, and the
  highest face is wild. Each player raises the bid or calls the last one a lie.
  With SIDES at 6 this is OpenSpiel's game.
mode: competitive
num_players: 2

constants:
  SIDES: 3

state:
  zones:
    die: {owner: player, visibility: hidden, shuffled: true, init_x: "range(1, SIDES + 1)"}
    roll: {owner: player, visibility: owner}
  vars:
    claim: {type: list, init: [], note: "the last bid, as [how many, face]"}
    challenged: {type: bool, init: false}
    turn: {type: ref, init: 0}
    bids:
      type: list
      visibility: hidden
      init_x: "[[count, face] for count in [1, 2] for face in range(1, SIDES + 1)]"
      note: every bid, lowest first
  derived:
    honest: {x: "(roll[0][0] in (claim[1], SIDES)) + (roll[1][0] in (claim[1], SIDES)) >= claim[0]"}

flow:
  kind: sequence
  children:
    - {kind: step, do: shake}
    - kind: loop
      over_x: players
      as: turn
      children:
        - {kind: step, actor_x: turn, do: [bid, liar]}

actions:
  shake:
    effect:
      - {op: draw, from: "die[0]", to: "roll[0]"}
      - {op: draw, from: "die[1]", to: "roll[1]"}
  bid:
    over_x: "bids[(claim[0] - 1) * SIDES + claim[1]:] if claim else bids"
    as: claim
  liar:
    if_x: claim
    effect:
      - {op: set, var: challenged, value: true}

end:
  - if_x: challenged
    returns_x: "[-1, 1] if honest == (turn == 0) else [1, -1]"
