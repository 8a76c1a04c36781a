select source, anchor_set, human_grade, grade, count(*) as pairs
from judgments__int_compared_labels
where labels = 'derived'
group by all
