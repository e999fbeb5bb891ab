"""The roles of the columns in a benchmark run's table, and the names that suggest each role."""

from itertools import chain

from ..columns import Role

# If one of these columns has repeated values, it identifies the questions, even if another id
# column numbers the rows.
QUESTION_IDS = "questionid", "problemid", "qid"
# Optional columns that are found by name alone. Each lists its names, the most certain first.
EXTRAS = {
    extra: tuple(names.split())
    for extra, names in {
        "id": "id docid questionid itemid exampleid taskid problemid qid sampleid instanceid item "
        "idx index",
        "subject": "subject category subset subtask topic domain task dataset benchmark language",
        "filter": "filter model modelname system",
        "cluster": "cluster clusterid passageid passage",
        "question": "question problem",
        "prompt": "prompt input",
        "options": "options choices",
        "judge_answer": "judgeanswer judgereply",
        "circular_id": "circularid",
    }.items()
}
NO_ANSWERS = (*chain(*EXTRAS.values()), "epoch")


def _role(keyword: str, meaning: str, names: str, vague: str) -> Role:
    return Role(keyword, meaning, tuple(names.split()), tuple(vague.split()), never=NO_ANSWERS)


OUTPUT = _role(
    "output",
    "model’s outputs",
    "output outputs modeloutput response modelresponse completion generation prediction "
    "predictions pred predicted modelanswer ypred",
    vague="answer text",
)._replace(side="model", asks_if_several=True)
TARGET = _role(
    "target",
    "targets",
    "target targets gold goldanswer correctanswer groundtruth reference references expected "
    "expectedanswer expectedoutput ideal answerkey ytrue",
    vague="answer answers label solution correct",
)._replace(side="gold")
VERDICT = _role(
    "verdict",
    "verdicts",
    "verdict iscorrect correct isright rightwrong",
    vague="right passed pass success hit exactmatch em acc accuracy score grade result match",
)
# The last two are the sides that can be swapped.
RUN_ROLES = VERDICT, OUTPUT, TARGET
