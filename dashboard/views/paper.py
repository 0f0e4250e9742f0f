import streamlit as st

from dw2v_core.model import headlines
from state import choice, models
from widgets import paper_figures, paper_idea, paper_scores, paper_tables

st.markdown(
    "Yao, Sun, Ding, Rao and Xiong (2018) give each word one vector a year. Earlier methods trained every year on its "
    "own and then rotated the years to match. This paper trains all years at once, and penalises a vector for moving "
    "from one year to the next. The years then share one space, and a year with little text borrows from those around "
    "it. A vector's norm (its length) can then show a word's rise and fall, its trajectory can show semantic change, "
    "and its nearest neighbours in another year can show which word played the same role then."
)

if headlines.NAME in choice.available():
    st.markdown(
        "The paper read 99,872 full articles of the New York Times, from 1990 to 2016. Figures 1–3 and Tables 1–3 "
        "come from the bundled model `headlines`, whichever model is open. It has the same newspaper's headlines from "
        "1997 to 2021, trained with our default method, a variant of the paper's. Expect the same kinds of pattern, "
        "and not the same words."
    )
    paper_figures.show(models.named(headlines.NAME))
    paper_tables.show(models.named(headlines.NAME))
else:
    st.info("Figures 1–3 and Tables 1–3 are drawn from the model `headlines`, which this server does not offer.")

paper_idea.show()
paper_scores.show()
