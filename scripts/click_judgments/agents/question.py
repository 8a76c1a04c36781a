"""Finds the question that an answer answers, which need not be the last thing the user said."""

import re
from dataclasses import dataclass
from itertools import groupby

from click_judgments.agents.exchange import Exchange, Turn

REMINDER = re.compile(r"<(system[-_])?reminder>.*?</(system[-_])?reminder>", re.DOTALL)
QUESTION_MARK = re.compile("[?？؟]")
QUESTION_WORD = re.compile(r"(what|which|who|when|where|why|how|can|does|is|are|should)\b", re.I)
# A message made of these words alone asks nothing.
ASSENT = re.compile(
    r"(\W*\b(y|yes|yeah|yep|yup|no|nope|ok|okay|sure|please|thanks|thank you|go ahead|go on"
    r"|go for it|continue|proceed|do it|do that|do so|do|correct|right|exactly|of course|great"
    r"|sounds good|that['’]s right|that would be great|try again"
    r"|ja|bitte|gerne|danke|oui|merci|s[iíì]|sim|por favor|gracias|да|はい|好的?|是的?)\b)*\W*",
    re.IGNORECASE,
)
LONGEST_REPLY = 6
SHORTEST_TOPIC_WORD = 3


@dataclass
class Question:
    text: str
    # The number of the turn from which everything belongs to this question.
    start: int = 0
    is_first: bool = True
    is_last_message: bool = True


@dataclass
class Prompt:
    """User messages in a row, to which the agent responded once."""

    start: int
    messages: list[str]


def find(exchange: Exchange) -> Question:
    turns, prompts = exchange.turns, prompts_of(exchange.turns)
    if not prompts:
        # Without the request, the agent's own first search is the nearest thing to the question.
        return Question("" if exchange.lacks_earlier_turns else first_search(turns))
    last = prompts[-1].messages[-1]
    prompt = prompts.pop()
    searched = words(*(term for turn in turns[prompt.start :] for term in turn.searched_for))
    chunks = [*exchange.chunks, *(chunk for turn in turns for chunk in turn.chunks)]
    text = likeliest(prompt, searched, [chunk.text or "" for chunk in chunks])

    while prompts:
        between = turns[prompts[-1].start : prompt.start]
        had_results = any(turn.role == "tool" and turn.chunks for turn in between)
        if any(turn.citations for turn in between) or (had_results and searched):
            break  # The earlier question has had its answer, or the agent has moved on from it.
        earlier = likeliest(prompts[-1], searched, [])
        if ASSENT.fullmatch(text):
            text = earlier
        elif is_clarification(text, between[-1], earlier, searched):
            text = f"{earlier} {text}" if words(text) & searched else earlier
        else:
            break
        prompt = prompts.pop()

    if ASSENT.fullmatch(text):
        # The user took up an offer, whose subject only the agent's search names.
        text = first_search(turns[prompt.start :])
    return Question(text, prompt.start, is_first=not prompts, is_last_message=text == last)


def prompts_of(turns: list[Turn]) -> list[Prompt]:
    prompts = []
    for is_agent, group in groupby(enumerate(turns), lambda pair: pair[1].role == "assistant"):
        run = list(group)
        texts = [REMINDER.sub("", turn.text).strip() for _, turn in run if turn.role == "user"]
        # What comes with a tool's results is the application's remark, not a new question.
        if not is_agent and run[0][1].role == "user" and any(texts):
            prompts.append(Prompt(run[0][0], [text for text in texts if text]))
    return prompts


def likeliest(prompt: Prompt, searched: set[str], passages: list[str]) -> str:
    """Of messages in a row, the one that reads like a question or is nearest to the subject."""
    if len(prompt.messages) == 1:
        return prompt.messages[0]
    subject = searched or words(*passages)

    def likelihood(text: str) -> tuple[bool, bool, float]:
        asks = bool(QUESTION_MARK.search(text) or QUESTION_WORD.match(text))
        return not ASSENT.fullmatch(text), asks, len(words(text) & subject) / (len(words(text)) + 1)

    return max(prompt.messages, key=likelihood)


def is_clarification(reply: str, asked_back: Turn, earlier: str, searched: set[str]) -> bool:
    """A short reply to the agent's own question, after which it searched for the earlier one."""
    return (
        bool(QUESTION_MARK.search(asked_back.text))
        and len(reply.split()) <= LONGEST_REPLY
        and not QUESTION_MARK.search(reply)
        and len((words(earlier) - words(reply)) & searched) >= max(1, len(words(reply) & searched))
    )


def first_search(turns: list[Turn]) -> str:
    return next((term for turn in turns for term in turn.searched_for), "")


def words(*texts: str) -> set[str]:
    found = re.findall(r"\w+", " ".join(texts).casefold())
    return {word for word in found if len(word) >= SHORTEST_TOPIC_WORD}
