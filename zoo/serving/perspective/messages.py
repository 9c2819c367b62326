"""The requests that Perspective's clients send."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat
from pydantic.alias_generators import to_camel

from zoo.serving.errors import Refusal
from zoo.serving.routes import Strings

ScoreType = Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"]


class _Message(BaseModel):
    """As in Google's JSON, a field has two spellings, and null leaves it out."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class TextEntry(_Message):
    text: str | None = None
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] | None = None


class _CommentRequest(_Message):
    comment: TextEntry | None = None
    languages: Strings | str | None = None
    client_token: str | None = None
    context: dict[str, Any] | None = None
    session_id: str | None = None
    community_id: str | None = None

    def text(self) -> str:
        if not (self.comment and self.comment.text):
            raise Refusal(400, "Comment must be non-empty.", "COMMENT_EMPTY")
        return self.comment.text

    def named_languages(self) -> list[str]:
        given = self.languages or []
        return [given] if isinstance(given, str) else given

    def echo(self) -> dict[str, Any]:
        """What an answer repeats."""
        return {} if self.client_token is None else {"clientToken": self.client_token}


class AttributeParameters(_Message):
    score_type: ScoreType | None = None
    score_threshold: FiniteFloat | None = None


class AnalyzeCommentRequest(_CommentRequest):
    """Nothing is stored, and `context`, `sessionId` and `communityId` have no effect."""

    requested_attributes: dict[str, AttributeParameters | None] | None = Field(None, max_length=100)
    span_annotations: bool | None = None
    drop_unsupported_attributes: bool | None = None
    do_not_store: bool | None = None


class Score(_Message):
    value: float = Field(0, ge=0, le=1)  # Google's JSON may leave out a zero
    type: ScoreType | None = None


class AttributeScores(_Message):
    summary_score: Score | None = None
    span_scores: Annotated[list[dict[str, Any]], Field(fail_fast=True)] | None = None


class SuggestCommentScoreRequest(_CommentRequest):
    """Only the text and the summary scores are stored, and only if the server has a file."""

    attribute_scores: dict[str, AttributeScores] | None = Field(None, max_length=100)
