"""Problems without end for each skill, and what the learner has mastered."""
