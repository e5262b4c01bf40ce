"""The exact model of a finite problem."""

from dataclasses import dataclass

from scipy import sparse

from valuescope.native import Matrix, Vector


@dataclass(frozen=True)
class Model:
    transitions: list[sparse.csr_array]
    """P[a][s, s′]. What a row lacks of 1 is the chance that the episode ends."""
    rewards: Matrix
    """The expected reward, by state and action."""
    move_rewards: Matrix
    """The reward of a step that does not end the episode, by state and action."""
    start: Vector

    def under(self, policy: Matrix) -> sparse.csr_array:
        """Σₐ policy[s, a] P[a][s, s′]."""
        first, *rest = (
            sparse.diags_array(p) @ P for p, P in zip(policy.T, self.transitions, strict=True)
        )
        mixed = sparse.csr_array(sum(rest, first))
        mixed.eliminate_zeros()
        return mixed
