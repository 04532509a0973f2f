"""The state of an unfinished run, kept beside the weights that it will become."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import torch

from scoring.paper.model import Model


@dataclass
class Checkpoint:
    path: Path
    recipe: dict[str, object]  # what decides the result; only the same recipe may resume
    model: Model
    optimiser: torch.optim.Optimizer

    def save(self, losses: list[list[float]]) -> None:
        """Keep the run as it is after the steps that gave these losses."""
        draft = self.path.with_name(f"{self.path.name}.part")
        states = self.model.state_dict(), self.optimiser.state_dict()
        torch.save((self.recipe, losses, *states), draft)
        draft.replace(self.path)  # so that an interruption never leaves half a file

    def resume(self) -> list[list[float]]:
        """Restore the model and optimiser, and return the losses of the steps already taken."""
        if not self.path.exists():
            return []
        advice = "Delete it to start afresh, or write the weights elsewhere"
        try:
            recipe, losses, model, optimiser = torch.load(self.path, "cpu", weights_only=True)
            changed = [name for name, value in self.recipe.items() if recipe[name] != value]
        except (pickle.UnpicklingError, EOFError, RuntimeError, LookupError, ValueError) as error:
            raise ValueError(f"{self.path} is not a checkpoint. {advice}") from error
        if changed:
            raise ValueError(f"{self.path} is from a run with other {changed[0]}. {advice}")
        self.model.load_state_dict(model)
        self.optimiser.load_state_dict(optimiser)
        return list(losses)
