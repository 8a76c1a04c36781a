"""Amazon Bedrock's Converse API. Its blocks mirror Anthropic's, and are read by translation."""

from email.utils import parsedate_to_datetime

from click_judgments.agents import anthropic
from click_judgments.agents.exchange import Exchange, Json, SetAsideError, require_finished

ENDINGS = anthropic.ENDINGS | {
    "guardrail_intervened": "refused",
    "content_filtered": "refused",
    "malformed_model_output": "failed",
    "malformed_tool_use": "failed",
}


def read(request: Json, response: Json | list[Json]) -> Exchange:
    body = assemble(response) if isinstance(response, list) else response
    if "message" not in body["output"]:
        # RetrieveAndGenerate lists only what was cited.
        raise SetAsideError("candidates_not_logged")
    require_finished(body.get("stopReason"), ENDINGS)
    messages = [
        {"role": message["role"], "content": [translated(block) for block in message["content"]]}
        for message in [*request.get("messages", []), body["output"]["message"]]
    ]
    metadata = body.get("ResponseMetadata", {})
    date = metadata.get("HTTPHeaders", {}).get("date")
    columns = {
        "answer_id": metadata.get("RequestId") or body.get("$metadata", {}).get("requestId"),
        "answered_at": date and parsedate_to_datetime(date).isoformat(),
        "model": request.get("modelId"),
    }
    return Exchange(anthropic.turns_of(messages), columns)


def unwrapped(record: Json) -> Json:
    """The record that an entry of Bedrock's invocation log stands for. Any other is unchanged."""
    match record:
        case {"input": {"inputBodyJson": request}, "output": {"outputBodyJson": response}}:
            return {
                "request": request,
                "response": response,
                "answer_id": record["requestId"],
                "answered_at": record["timestamp"],
                "model": record["modelId"],
            } | record
    return record


def assemble(events: list[Json]) -> Json:
    if any(name.endswith("Exception") for event in events for name in event):
        raise SetAsideError("failed")
    stops = [event["messageStop"] for event in events if "messageStop" in event]
    if not stops:
        raise SetAsideError("cut_short")
    deltas = [e["contentBlockDelta"]["delta"] for e in events if "contentBlockDelta" in e]
    answer = {
        "content": [{"text": "".join(delta.get("text", "") for delta in deltas)}],
        "citations": [delta["citation"] for delta in deltas if "citation" in delta],
    }
    message = {"role": "assistant", "content": [{"citationsContent": answer}]}
    return {**stops[-1], "output": {"message": message}}


def translated(block: Json) -> Json:
    match block:
        case {"text": text}:
            return {"type": "text", "text": text}
        case {"searchResult": result}:
            content = [translated(part) for part in result["content"]]
            return {**result, "type": "search_result", "content": content}
        case {"document": document}:
            source = document_source(document["source"])
            return {**document, "type": "document", "title": document["name"], "source": source}
        case {"toolUse": call}:
            return {"type": "tool_use", "input": call.get("input")}
        case {"toolResult": result}:
            return {"type": "tool_result", "content": [translated(b) for b in result["content"]]}
        case {"citationsContent": cited}:
            text = "".join(part.get("text", "") for part in cited.get("content", []))
            citations = [citation(one) for one in cited.get("citations", [])]
            return {"type": "text", "text": text, "citations": citations}
        case {"guardContent": {"text": {"text": text} as guarded}}:
            if "grounding_source" not in guarded.get("qualifiers", []):
                return {"type": "text", "text": text}
    return {}


def document_source(source: Json) -> Json:
    match source:
        case {"text": text}:
            return {"type": "text", "data": text}
        case {"content": parts}:
            return {"type": "content", "content": [translated(part) for part in parts]}
        case {"s3Location": {"uri": uri}}:
            return {"type": "url", "url": uri}
    # A file's bytes, which many loggers leave out. Its name stands for it.
    return {"type": "file"}


def citation(cited: Json) -> Json:
    match cited.get("location"):
        case {"searchResultLocation": {"searchResultIndex": index}}:
            place = {"search_result_index": index, "source": cited.get("source")}
            return {"type": "search_result_location"} | place
        case {"documentChunk": {"documentIndex": index, "start": start} as span}:
            end = max(span.get("end", 0), start + 1)
            place = {"document_index": index, "start_block_index": start, "end_block_index": end}
            return {"type": "content_block_location"} | place
        case {"documentChar": span} | {"documentPage": span}:
            return {"type": "char_location", "document_index": span["documentIndex"]}
    return {"type": "unknown"}
