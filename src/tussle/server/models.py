"""What the HTTP API takes and gives."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tussle import limits

Document = dict[str, Any]
Words = Annotated[str, Field(max_length=limits.COMMAND_LENGTH.most)]
Cell = Annotated[Sequence[int], Field(min_length=2, max_length=2, description="A column and a row.")]
Name = Annotated[str, Field(min_length=1, max_length=100)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Problem(BaseModel):
    detail: str


class Write(Request):
    revision: int = Field(description="The revision that the caller saw. If the fight has moved on: 409.")
    request: Name = Field(description="Any unique id. Sending it again returns the first result.")


class CommandWrite(Write):
    command: Words = Field(examples=["soldier shove trooper"])
    own_dice: bool = Field(False, description="Prompt for every roll, as well as for the creatures set to ask.")


class AnswerWrite(Write):
    answer: Words | None = Field(None, description="Left out, the prompt's default.")


class NewFight(Request):
    example: Name | None = None
    encounter: Document | None = Field(None, description="An encounter file's tables, in place of `example`.")
    seed: int | None = None


class EncounterText(Request):
    text: str = Field(description="An encounter or a party file, in TOML or JSON.")


class Encounter(Request):
    encounter: Document


class Checked(BaseModel):
    notices: list[str]
    toml: str


class Resolve(Encounter):
    commands: Words = Field(description="`set` can first bring the encounter to any position.")
    seed: int | None = None


class Resolved(BaseModel):
    state: Document
    events: list[Document]
    seed: int


class Commands(Request):
    commands: Words


class Me(BaseModel):
    role: Literal["gm", "player"]
    fight: str | None = Field(description="The only fight that a player's token opens.")
    controls: list[str]
    may_type_dice: bool


class Listed(BaseModel):
    id: str
    title: str
    ruleset: str
    round: int
    modified: float


class Prompt(BaseModel):
    who: str
    yours: bool = Field(description="If not, a player is told nothing more.")
    kind: Literal["choice", "dice"] = "choice"
    key: str = ""
    question: str = ""
    options: list[str] = []
    default: str = ""
    labels: dict[str, str] = {}
    cells: bool = Field(False, description="The options are cells of the map.")


class Entry(BaseModel):
    revision: int
    kind: Literal["start", "command", "pause", "undo", "redo"]
    command: str
    succeeded: bool | None
    events: list[Document] = Field(description="Each has a `type` and a `text`, which is empty for bookkeeping.")


class FightView(BaseModel):
    id: str
    revision: int
    setup: Document
    state: Document
    prompt: Prompt | None
    lapsing: list[str] = Field(description="Warnings about the holds that would end if the turn did.")
    can_undo: bool
    can_redo: bool
    own_dice: list[str] = Field(description="The creatures whose dice are always asked for.")
    notices: list[str]


class Update(BaseModel):
    view: FightView
    entries: list[Entry]


class Offer(BaseModel):
    command: str
    action: str
    target: str | None
    cost: str
    legal: bool
    chance: float | None = Field(description="Never given to a player.")
    exactly: str | None = Field(description="The chance as a fraction.")
    assuming: str
    reason: str | None


class Landing(BaseModel):
    who: str
    at: Cell
    chance: float


class OddsLine(BaseModel):
    chance: float
    text: str


class Odds(BaseModel):
    lines: list[OddsLine]
    forecasts: list[OddsLine]
    landings: list[Landing]


class Path(BaseModel):
    path: list[Cell] | None = Field(description="None, if it is out of range.")
    cost: int = 0
    threats: list[str] = Field([], description="Who threatens a cell that it leaves.")
    provokes: bool = Field(False, description="Whether they get an attack of opportunity.")


class Settings(Request):
    own_dice: list[Name] | None = Field(None, max_length=limits.COMBATANTS.most)
    background: str | None = Field(
        None, pattern=r"^(data:image/(png|jpeg|webp|gif);base64,[A-Za-z0-9+/=]*)?$", description="A data URL, or empty."
    )


class Background(BaseModel):
    background: str


class NewLink(Request):
    controls: list[Name] = Field(min_length=1, max_length=limits.COMBATANTS.most)
    may_type_dice: bool = False


class Link(BaseModel):
    id: str
    url: str
    qr: str = Field(description="The link as a QR code, in a data URL.")
    controls: list[str]
    may_type_dice: bool


class Export(BaseModel):
    filename: str
    text: str


class LabJob(Request):
    kind: Literal["chance", "suggest", "compare"]
    goal: Words = Field("", description="For `chance`: `ID CONDITION`.")
    rounds: int = Field(10, ge=1, le=100)
    options: dict[Name, Any] = Field({}, description="For `compare`: the options to change.")


class FormField(BaseModel):
    name: str
    kind: Literal["flag", "number", "text", "words", "cell", "table", "forms"] = Field(
        description="`words` is a list of text; `table` is any JSON; `forms` is a list of tables of `fields`."
    )
    description: str
    required: bool
    default: Any
    choices: list[str]
    fields: list["FormField"]


class RulesetForms(BaseModel):
    name: str
    title: str
    cells: Literal["square", "hex"]
    addons: list[str] = Field(description="Those that fit it.")
    options: list[FormField]
    combatant: list[FormField]


class Example(BaseModel):
    name: str
    title: str
    ruleset: str


class Catalog(BaseModel):
    rulesets: list[RulesetForms]
    examples: list[Example]
    shared: bool = Field(description="Whether other devices can reach this server.")
