"""A program written for Jev. It finds its server and key in the environment."""

from unittest import TestCase

from typesafe_sdk import (
    Choice,
    Noul,
    Score,
    TypeSafeAuthenticationError,
    TypeSafeClient,
    TypeSafeUnprocessableEntityError,
)

check = TestCase()
# The history makes the request long enough for the SDK to compress.
state = {"history": "The parcel was late. " * 100, "message": "This is terrible. I want a refund."}

with TypeSafeClient() as client:
    response = client.system_one(
        state=state,
        questions={
            "team": Choice(
                instructions="What is `message` about?",
                criteria={"shipping": "Parcels", "billing": "Charges or refunds", "other": None},
            ),
            "refund": Noul(instructions="Is `message` about a refund?"),
            "mood": Score(
                instructions="How does the writer of `message` feel?",
                criteria=["Very negative", "Neutral", "Very positive"],
            ),
        },
    )
    check.assertEqual(response.choices["team"].choice, "billing")
    check.assertGreater(response.nouls["refund"].noul, 0.7)
    check.assertLess(response.scores["mood"].score, 1)
    check.assertIn("jev-latest", [model.name for model in client.models.list().models])

    with check.assertRaisesRegex(TypeSafeUnprocessableEntityError, "work that out in code"):
        client.system_one(state=state, questions={"late": Noul(instructions="Was it more than 3 days late?")})

with TypeSafeClient(api_key="wrong") as stranger, check.assertRaises(TypeSafeAuthenticationError):
    stranger.models.list()
